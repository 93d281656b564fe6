#include "server/games/pegs/table/table.h"

#include <gtest/gtest.h>

#include "server/base/vector_target.h"
#include "tests/pegs/cases.h"
#include "tests/support/workers.h"

namespace pegbox::pegs {
namespace {

void ExpectEntries(const Table& table, const std::vector<int>& expected) {
  for (uint64_t mask = 0; mask < expected.size(); ++mask) {
    ASSERT_EQ(table.Score({mask}), FromPlain(expected[mask]))
        << table.game().shape().Format({mask});
  }
}

void ExpectPlainTableOnEveryTarget(const GameCase& test) {
  const std::vector<int> expected = plain::PegTable(test.plain);
  for (const int64_t target : VectorTargets()) {
    SCOPED_TRACE(test.Describe() + " on " + VectorTargetName(target));
    const ScopedVectorTarget scoped(target);
    Worker worker;
    ExpectEntries(Table(test.game, worker), expected);
  }
}

TEST(PegTable, MatchesTheReferenceOnHex19) {
  std::mt19937_64 random(1);
  for (const GameCase& test : GamesOn(NamedCase("hex19"), random)) {
    ExpectPlainTableOnEveryTarget(test);
  }
}

// These have from one to four lane cells. On a side of four, both corners cannot be lanes.
TEST(PegTable, MatchesTheReferenceOnSmallNamedShapes) {
  std::mt19937_64 random(2);
  for (const char* name : {"square1x1", "square2x2", "square1x4", "square9x1", "square2x6",
                           "square3x5", "square4x4", "triangle10", "triangle15"}) {
    for (const GameCase& test : GamesOn(NamedCase(name), random)) {
      ExpectPlainTableOnEveryTarget(test);
    }
  }
}

TEST(PegTable, MatchesTheReferenceOnDrawnShapes) {
  std::mt19937_64 random(3);
  for (int i = 0; i < 40; ++i) {
    for (const GameCase& test : GamesOn(RandomCase(3 + i % 11, random), random)) {
      ExpectPlainTableOnEveryTarget(test);
    }
  }
}

TEST(PegTable, TellsTheLargestScoresFromAnUnreachableGoal) {
  for (const int32_t weight : {-kMaxWeight, kMaxWeight}) {
    ExpectPlainTableOnEveryTarget(
        {NamedCase("hex19"), Rules::kJumpsOnly, std::vector(19, weight), Board{1}});
  }
}

TEST(PegTable, IsTheSameWithHelpersThatComeAndGo) {
  std::mt19937_64 random(4);
  const GameCase test(NamedCase("triangle21"), Rules::kJumpsOnly, RandomWeights(21, -9, 9, random));
  const std::vector<int> expected = plain::PegTable(test.plain);
  for (const int stay : {1, 1000}) {
    testing::HelpedWorker worker(stay);
    ExpectEntries(Table(test.game, worker), expected);
  }
}

// Too large for the reference's table, and with more than 64 jumps that touch no lane cell.
TEST(PegTable, MatchesTheReferenceOnSampledBoardsOfALargeShape) {
  std::mt19937_64 random(5);
  const ShapeCase shape = DrawnCase(Lattice::kHexagonal, {". . . . .", " . . . . .", "  . . . . .",
                                                          "   . . . . .", "    . . . . ."});
  const GameCase test(shape, Rules::kJumpsOnly, RandomWeights(25, -5, 20, random));
  Worker worker;
  const Table table(test.game, worker);
  plain::PegSearch reference(test.plain);
  for (int i = 0; i < 300; ++i) {
    const Board board = RandomBoard(25, 1 + i % 11, random);
    ASSERT_EQ(table.Score(board), reference.Score(board.pegs)) << shape.shape.Format(board);
  }
}

TEST(PegTable, StopsAtACheckpoint) {
  auto worker = testing::CancelledAfter(5);
  EXPECT_THROW(Table({Shape::Hex19(), Rules::kJumpsOnly, Weights::Unit(19)}, worker), Error);
}

TEST(PegTable, KnowsItsSizeBeforehand) {
  const Game game(Shape::Hex19(), Rules::kFreeRemoval, Weights::Unit(19));
  Worker worker;
  const size_t bytes = Table(game, worker).bytes();
  EXPECT_EQ(Table::BytesFor(game), bytes);
  EXPECT_GE(bytes, 4U << 19);
  EXPECT_LT(bytes, (4U << 19) + 65536);
  EXPECT_EQ(Table::BytesFor({Shape::Named("square5x8"), Rules::kJumpsOnly, Weights::Unit(40)}),
            std::nullopt);
}

}  // namespace
}  // namespace pegbox::pegs

// Values from outside the project. A margin marked as published is David Wilson's, or Barker and
// Korf's (AAAI 2012); the others were computed by programs written apart from pegbox.
#include <gtest/gtest.h>

#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/analysis/predict.h"
#include "tests/boxes/known_positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

class KnownValues : public ::testing::Test {
 protected:
  int Searched(const Position& position) { return solver_.Margin(position); }
  int FromTable(const Position& position) {
    return Table(position.grid, position.rules, worker_).Margin(position.drawn.mask());
  }

  testing::HelpedWorker worker_;
  Transpositions transpositions_{size_t{2} << 30};
  Solver solver_{{.transpositions = &transpositions_}, worker_};
};

Position Classic(int rows, int columns) { return {Grid(rows, columns), Rules::kClassic}; }
Position Alternating(int rows, int columns) { return {Grid(rows, columns), Rules::kAlternating}; }

TEST_F(KnownValues, SmallEmptyGridsByTableAndBySearch) {
  const std::vector<std::pair<Position, int>> known = {// Published.
                                                       {Classic(1, 2), 0},
                                                       {Classic(1, 5), -1},
                                                       {Classic(2, 2), 2},
                                                       {Classic(2, 3), -2},
                                                       {Classic(3, 3), -3},
                                                       // Computed.
                                                       {Classic(2, 4), 2},
                                                       {Classic(2, 5), -2},
                                                       {Alternating(2, 2), -2},
                                                       {Alternating(2, 3), 2},
                                                       {Alternating(2, 4), -2},
                                                       {Alternating(3, 3), -3},
                                                       {IcelandicStart(Grid(3, 3)), -1},
                                                       {SwedishStart(Grid(3, 3)), 7}};
  for (const auto& [position, margin] : known) {
    EXPECT_EQ(FromTable(position), margin) << Describe(position);
    EXPECT_EQ(Searched(position), margin) << Describe(position);
  }
}

TEST_F(KnownValues, PublishedOpenings) {
  for (const Edge move : Grid(3, 3).edges()) EXPECT_EQ(solver_.MarginOf(Classic(3, 3), move), -3);
  for (const Edge move : Grid(2, 2).edges()) {
    const bool outer = Grid(2, 2).BoxesOf(move)[1] == Box::kOutside;
    EXPECT_EQ(solver_.MarginOf(Classic(2, 2), move), outer ? 2 : 0);
  }
}

TEST_F(KnownValues, BerlekampsProblems) {
  for (const auto& [name, position, margin, best_moves] : KnownPositions("berlekamp")) {
    EXPECT_EQ(Searched(position), margin) << name;
    EXPECT_TRUE(EdgeSet::FromMask(best_moves).Contains(solver_.MoveReaching(position, margin)))
        << name;
  }
}

TEST_F(KnownValues, SelfPlayPositionsWithEveryOptimalEdge) {
  for (const auto& [name, position, margin, best_moves] : KnownPositions("self_play")) {
    const auto evaluation =
        Evaluate<uint64_t>(position.grid, position.rules, {position.drawn.mask()}, {true}, solver_);
    EXPECT_EQ(evaluation.margins[0], margin) << name;
    EXPECT_EQ(evaluation.best_moves[0], best_moves) << name;
  }
}

TEST_F(KnownValues, LargeTables) {
  EXPECT_EQ(FromTable(Classic(2, 6)), 2);
  EXPECT_EQ(FromTable(Classic(3, 4)), 0);
  EXPECT_EQ(FromTable(Alternating(2, 5)), 4);
  EXPECT_EQ(FromTable(Alternating(2, 6)), -4);
  EXPECT_EQ(FromTable(Alternating(3, 4)), 4);
}

TEST_F(KnownValues, LongSearches) {
  EXPECT_EQ(Searched(Classic(2, 6)), 2);
  EXPECT_EQ(Searched(Classic(3, 4)), 0);
  EXPECT_EQ(Searched(Alternating(2, 5)), 4);
  for (const auto& [grid, icelandic, swedish] :
       {std::tuple(Grid(3, 4), 4, 4), {Grid(3, 5), -1, 5}, {Grid(4, 4), 4, 0}}) {
    EXPECT_EQ(Searched(IcelandicStart(grid)), icelandic) << grid.Name();
    EXPECT_EQ(Searched(SwedishStart(grid)), swedish) << grid.Name();
  }
  EXPECT_EQ(Searched(SwedishStart(Grid(4, 5))), 0);
}

}  // namespace
}  // namespace pegbox::boxes

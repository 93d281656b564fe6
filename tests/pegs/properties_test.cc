// What must hold of any board, checked on shapes that only search can answer.
#include <gtest/gtest.h>

#include <set>

#include "server/games/pegs/analysis/solver.h"
#include "server/games/pegs/search/symmetry.h"
#include "tests/support/property.h"

namespace pegbox::pegs {
namespace {

using testing::ExpectHolds;
using testing::Pick;

constexpr int kNoScore = -1000;  // Below every score with these weights.
constexpr Resources kSmallSearch = {.scratch_bytes = 4 << 20};

Shape AnyShape() { return Shape::Named(*rc::gen::element("english33", "square5x8", "triangle21")); }
Rules AnyRules() { return *rc::gen::element(Rules::kFreeRemoval, Rules::kJumpsOnly); }

std::vector<int32_t> AnyWeights(const Shape& shape) {
  std::vector<int32_t> weights(shape.cell_count());
  for (int32_t& weight : weights) weight = Pick(-4, 9);
  return weights;
}

// Pegs among the middle cells, so that they have jumps.
Board AnyBoard(const Shape& shape, int most_pegs) {
  Board board;
  const int first = shape.cell_count() / 2 - 10;
  for (int pegs = Pick(0, most_pegs); pegs > 0; --pegs) board.pegs |= 1ULL << (first + Pick(0, 20));
  return board;
}

std::optional<Board> AnyGoal(const Shape& shape) {
  return Pick(0, 1) == 0 ? std::nullopt : std::optional(AnyBoard(shape, 2));
}

int Score(const Game& game, Board board) {
  Worker worker;
  return Solver(game, kSmallSearch, worker).Score(board).value_or(kNoScore);
}

// Every named shape is its own mirror image, which reverses each row.
Board Mirrored(const Shape& shape, Board board) {
  Board image;
  int first = 0;
  for (const int length : shape.row_lengths()) {
    for (int i = 0; i < length; ++i) {
      image.pegs |= (board.pegs >> (first + i) & 1) << (first + length - 1 - i);
    }
    first += length;
  }
  return image;
}

TEST(PegProperty, SymmetryKeepsAScore) {
  ExpectHolds([] {
    const Shape shape = AnyShape();
    const Rules rules = AnyRules();
    const std::vector<int32_t> weights = AnyWeights(shape);
    const std::optional<Board> goal = AnyGoal(shape);
    const Board board = AnyBoard(shape, 16);

    std::vector<int32_t> mirrored(weights.size());
    for (size_t cell = 0; cell < weights.size(); ++cell) {
      mirrored[Index(FirstCell(Mirrored(shape, {1ULL << cell}).pegs))] = weights[cell];
    }
    const Game image(shape, rules, Weights(mirrored),
                     goal ? std::optional(Mirrored(shape, *goal)) : std::nullopt);
    RC_ASSERT(Score({shape, rules, Weights(weights), goal}, board) ==
              Score(image, Mirrored(shape, board)));
  });
}

TEST(PegProperty, AnExtraPegNeverHurtsUnderFreeRemoval) {
  ExpectHolds([] {
    const Shape shape = AnyShape();
    const Weights weights(AnyWeights(shape));
    const Game game(shape, Rules::kFreeRemoval, weights, AnyGoal(shape));
    const Board board = AnyBoard(shape, 16);
    const Board more = {board.pegs | 1ULL << Pick(0, shape.cell_count() - 1)};
    RC_ASSERT(Score(game, more) >= Score(game, board));
  });
}

TEST(PegProperty, ASolutionReplaysToItsScore) {
  ExpectHolds([] {
    const Shape shape = AnyShape();
    const Rules rules = AnyRules();
    const Weights weights(AnyWeights(shape));
    const Game game(shape, rules, weights, AnyGoal(shape));
    const Board board = AnyBoard(shape, 16);
    Worker worker;
    const std::optional<Outcome> outcome =
        game.Replay(board, Solver(game, kSmallSearch, worker).Solution(board));
    RC_ASSERT(outcome.has_value());
    RC_ASSERT(Score(game, board) == (game.MayStopOn(outcome->board) ? outcome->score : kNoScore));
  });
}

TEST(PegSymmetries, AreOnlyThoseThatTheWeightsAndTheGoalShare) {
  // The boards with one peg fall into this many sets of images.
  const auto kinds_of_cell = [](const Game& game) {
    const Symmetries symmetries(game);
    std::set<uint64_t> kinds;
    for (int cell = 0; cell < game.shape().cell_count(); ++cell) {
      kinds.insert(symmetries.Canonical({1ULL << cell}).pegs);
    }
    return kinds.size();
  };
  const Shape cross = Shape::Named("english33");
  std::vector<int32_t> weights(33, 1);
  EXPECT_EQ(kinds_of_cell({Shape::Hex19(), Rules::kJumpsOnly, Weights::Unit(19)}), 4);
  EXPECT_EQ(kinds_of_cell({cross, Rules::kJumpsOnly, Weights(weights), Board{1 << 16}}), 7);
  EXPECT_EQ(kinds_of_cell({cross, Rules::kJumpsOnly, Weights(weights), Board{1 << 1}}), 20);
  weights[0] = 2;
  EXPECT_EQ(kinds_of_cell({cross, Rules::kJumpsOnly, Weights(weights)}), 33);
}

}  // namespace
}  // namespace pegbox::pegs

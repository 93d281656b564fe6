// The search past 64 undrawn edges, where one bit stands for a whole link. The plain solver cannot
// go there, so it vouches for the ends of such games, and each earlier margin for the one before.
#include <gtest/gtest.h>

#include "server/games/boxes/analysis/limits.h"
#include "server/games/boxes/search/search.h"
#include "tests/boxes/positions.h"

namespace pegbox::boxes {
namespace {

class LargeEndgames : public ::testing::Test {
 protected:
  // By a search that numbers the position's own edges, and has proven nothing yet.
  int FreshMargin(const Position& position) {
    Transpositions fresh(size_t{16} << 20);
    return Search(fresh, worker_).Margin(position);
  }

  // Mostly as a careful player would, so that long chains last.
  void PlayDownTo(int undrawn, Position& position) {
    while (position.UndrawnCount() > undrawn) {
      position.drawn.Add(RandomMove(position, random_() % 16 != 0, random_));
    }
  }

  Transpositions transpositions_{size_t{64} << 20};
  Worker worker_;
  Search search_{transpositions_, worker_};
  std::mt19937 random_{3};
};

TEST_F(LargeEndgames, WholeLinksGiveTheSameMarginsAsSingleEdges) {
  for (int trial = 0; trial < 60; ++trial) {
    Position position = RandomEndgame(Grid(8 + trial % 3, 8 + trial % 2 * 2), random_);
    ASSERT_GT(position.UndrawnCount(), Graph::kMaxEdges);
    search_.Expect(position);
    for (const int undrawn : {60, 52, 44, 36, 28}) {
      PlayDownTo(undrawn, position);
      ASSERT_EQ(search_.Margin(position), FreshMargin(position)) << Describe(position);
    }
    PlayDownTo(14, position);
    ASSERT_EQ(search_.Margin(position), PlainTable(position).Margin()) << Describe(position);
  }
}

TEST_F(LargeEndgames, AMarginIsThatOfTheBestEdge) {
  for (int trial = 0; trial < 4; ++trial) {
    Position position = RandomEndgame(Grid(8, 8), random_);
    for (; position.UndrawnCount() > 62; PlayDownTo(position.UndrawnCount() - 3, position)) {
      const int margin = FreshMargin(position);
      search_.Expect(position);
      int best = -kMaxBoxes;
      for (const Edge move : position.Undrawn()) {
        best = std::max(best, MarginOfMove(position.rules, position.BoxesWonBy(move),
                                           search_.Margin(position.After(move))));
      }
      ASSERT_EQ(margin, best) << Describe(position);
    }
  }
}

// Ten chains of ten. Whoever moves opens each in turn, and gets the last two boxes of nine of them.
TEST_F(LargeEndgames, LooseChainsAreNoLinks) {
  const Position rows = {Grid(10, 10), Rules::kClassic, EdgeSet::FirstEdges(110)};
  EXPECT_EQ(ReducedGraph(rows).links, 0);
  EXPECT_TRUE(IsWithinExactLimits(rows));
  EXPECT_EQ(search_.Margin(rows), 18 - 82);
  EXPECT_FALSE(IsWithinExactLimits({rows.grid, Rules::kAlternating, rows.drawn}));
}

TEST_F(LargeEndgames, OpeningsArePastTheLimits) {
  for (int trial = 0; trial < 100; ++trial) {
    EXPECT_FALSE(
        IsWithinExactLimits(RandomPosition(Grid(6, 6), Rules::kClassic, 68, true, random_)));
    EXPECT_TRUE(IsWithinExactLimits(RandomEndgame(Grid(9, 9), random_)));
  }
}

TEST_F(LargeEndgames, TheLimitIsExactlyOneOfLinks) {
  int within = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Position position = RandomPosition(Grid(9, 9), Rules::kClassic, 110, true, random_);
    PlayDownTo(95 + trial % 12, position);
    ASSERT_EQ(IsWithinExactLimits(position), ReducedGraph(position).links <= kMaxLinks)
        << Describe(position);
    within += IsWithinExactLimits(position) ? 1 : 0;
  }
  EXPECT_TRUE(within > 30 && within < 270) << within;
}

// Chains of four and five in the bottom row of 10x10, each from the side to the bottom.
EdgeSet TwoChains(const Grid& grid) {
  EdgeSet edges;
  for (const int column : {0, 1, 2, 3, 6, 7, 8, 9, 10}) edges.Add(grid.Vertical(9, column));
  for (const int column : {3, 5}) edges.Add(grid.Horizontal(10, column));
  return edges;
}

// Two loops of eight in its two bottom rows.
EdgeSet TwoLoops(const Grid& grid) {
  EdgeSet edges;
  for (const int row : {8, 9}) {
    for (const int column : {1, 2, 3, 6, 7, 8}) edges.Add(grid.Vertical(row, column));
  }
  for (const int column : {0, 3, 5, 8}) edges.Add(grid.Horizontal(9, column));
  return edges;
}

// Leaves undrawn `parts`, and in the top left corner what a smaller game does.
Position Beside(const Position& game, EdgeSet parts) {
  const Grid grid(10, 10);
  for (int box = 0; box < game.grid.box_count(); ++box) {
    const auto sides = game.grid.SidesOf(static_cast<Box>(box));
    const auto copies =
        grid.SidesOf(grid.BoxAt(box / game.grid.columns(), box % game.grid.columns()));
    for (size_t side = 0; side < sides.size(); ++side) {
      if (!game.drawn.Contains(sides[side])) parts.Add(copies[side]);
    }
  }
  return {grid, Rules::kClassic, grid.edges().Without(parts)};
}

TEST_F(LargeEndgames, MergedChainsAndLoopsKeepTheMargin) {
  for (int trial = 0; trial < 24; ++trial) {
    const bool loops = trial % 8 == 0;
    const Position game =
        RandomPosition(Grid(2, 4), Rules::kClassic, loops ? 4 : 7, trial % 3 != 0, random_);
    const Position position = Beside(game, (loops ? TwoLoops : TwoChains)(Grid(10, 10)));
    ASSERT_GE(ReducedGraph(position).loose.boxes(), loops ? 8 : 5);
    ASSERT_EQ(FreshMargin(position), PlainTable(position).Margin()) << Describe(position);
  }
}

}  // namespace
}  // namespace pegbox::boxes

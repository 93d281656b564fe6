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

// A 10x10 position in which only the edges that `is_undrawn` picks are.
template <typename Picks>
Position AllDrawnBut(Picks is_undrawn) {
  Position position = {Grid(10, 10), Rules::kClassic};
  for (const Edge edge : position.grid.edges()) {
    if (!is_undrawn(position.grid, edge)) position.drawn.Add(edge);
  }
  return position;
}

// Ten chains of ten. Whoever moves opens each in turn, and gets the last two boxes of nine of them.
TEST_F(LargeEndgames, LooseChainsAreNoLinks) {
  const Position rows =
      AllDrawnBut([](const Grid& grid, Edge edge) { return !grid.IsHorizontal(edge); });
  EXPECT_EQ(Skeleton(rows).links, 0);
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

// The two parts, which the search merges into one, lie beside a random game on the first two rows.
TEST_F(LargeEndgames, MergedChainsAndLoopsKeepTheMargin) {
  const auto in_chains = [](const Grid& grid, Edge edge) {
    for (const int size : {4, 5}) {  // Each cuts off a corner at the bottom.
      const auto column = [&](int step) { return size == 4 ? step : 10 - step; };
      for (int step = 0; step < size; ++step) {
        if (edge == grid.Vertical(9, column(step))) return true;
      }
      if (edge == grid.Horizontal(10, size == 4 ? 3 : 5)) return true;
    }
    return false;
  };
  const auto in_loops = [](const Grid& grid, Edge edge) {
    for (const int left : {0, 5}) {  // Each is two boxes high and four wide.
      for (int step = 1; step < 4; ++step) {
        if (edge == grid.Vertical(8, left + step) || edge == grid.Vertical(9, left + step))
          return true;
      }
      if (edge == grid.Horizontal(9, left) || edge == grid.Horizontal(9, left + 3)) return true;
    }
    return false;
  };
  for (int trial = 0; trial < 24; ++trial) {
    const bool loops = trial % 8 == 0;
    const Position game =
        RandomPosition(Grid(2, 4), Rules::kClassic, loops ? 4 : 7, trial % 3 != 0, random_);
    const Position position = AllDrawnBut([&](const Grid& grid, Edge edge) {
      for (int box = 0; box < game.grid.box_count(); ++box) {
        for (int side = 0; side < 4; ++side) {
          if (grid.SidesOf(grid.BoxAt(box / 4, box % 4))[side] != edge) continue;
          return !game.drawn.Contains(game.grid.SidesOf(static_cast<Box>(box))[side]);
        }
      }
      return loops ? in_loops(grid, edge) : in_chains(grid, edge);
    });
    ASSERT_GE(Skeleton(position).loose.boxes(), loops ? 8 : 5);
    ASSERT_EQ(FreshMargin(position), PlainTable(position).Margin()) << Describe(position);
  }
}

}  // namespace
}  // namespace pegbox::boxes

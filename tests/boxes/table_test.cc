#include "server/games/boxes/table/table.h"

#include <gtest/gtest.h>

#include "server/base/vector_target.h"
#include "server/games/boxes/table/endgame.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

void ExpectEveryEntry(const Table& table, const plain::BoxesTable& expected) {
  for (uint64_t drawn = 0; drawn < uint64_t{1} << table.grid().edge_count(); ++drawn) {
    if (table.Margin(drawn) == expected.Margin(drawn)) continue;
    FAIL() << Describe({table.grid(), table.rules(), EdgeSet::FromMask(drawn)}) << " on "
           << VectorTargetInUse();
  }
}

class TableOfGrid : public ::testing::TestWithParam<std::pair<int, int>> {};

TEST_P(TableOfGrid, MatchesThePlainSolverInEveryEntryOnEveryTarget) {
  const Grid grid(GetParam().first, GetParam().second);
  for (const Rules rules : kBothRules) {
    const plain::BoxesTable expected = PlainTable({grid, rules});
    for (const int64_t target : VectorTargets()) {
      const ScopedVectorTarget forced(target);
      Worker worker;
      ExpectEveryEntry(Table(grid, rules, worker), expected);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Small, TableOfGrid,
                         ::testing::Values(std::pair(1, 1), std::pair(1, 2), std::pair(5, 1),
                                           std::pair(2, 2), std::pair(2, 3), std::pair(3, 2)));
#ifndef PEGBOX_SANITIZED  // The plain solver would take minutes.
INSTANTIATE_TEST_SUITE_P(Large, TableOfGrid, ::testing::Values(std::pair(2, 4), std::pair(3, 3)));
#endif

TEST(Table, IsTheSameWhenHelpersComeAndGo) {
  for (const Grid& grid : {Grid(4, 2), Grid(1, 6)}) {
    testing::HelpedWorker worker(1);
    ExpectEveryEntry(Table(grid, Rules::kClassic, worker), PlainTable({grid, Rules::kClassic}));
  }
}

#ifndef PEGBOX_SANITIZED
// These are too large for the plain solver to solve whole, and choose their lane edges in other
// ways.
TEST(Table, MatchesThePlainSolverOnEndgamesOfLargerGrids) {
  std::mt19937 random(1);
  for (const auto& [grid, rules] :
       {std::pair(Grid(5, 2), Rules::kAlternating), std::pair(Grid(3, 4), Rules::kClassic)}) {
    Worker worker;
    const Table table(grid, rules, worker);
    for (int trial = 0; trial < 40; ++trial) {
      const Position root = RandomPosition(grid, rules, 14, trial % 2 == 0, random);
      const plain::BoxesTable expected = PlainTable(root);
      for (uint64_t state = 0; state < 1 << 14; state += 5) {
        const Position position = AtState(root, expected, state);
        ASSERT_EQ(table.Margin(position.drawn.mask()), expected.Margin(state))
            << Describe(position);
      }
    }
  }
}
#endif

TEST(Table, StopsAtACheckpoint) {
  auto worker = testing::CancelledAfter(5);
  EXPECT_THROW(Table(Grid(3, 4), Rules::kClassic, worker), Error);
}

TEST(Table, KnowsItsSizeBeforehand) {
  EXPECT_LE(Table::BytesFor(Grid(3, 3)).value(), size_t{2} << 20);
  EXPECT_LE(Table::BytesFor(Grid(3, 4)).value(), size_t{256} << 20);
  EXPECT_EQ(Table::BytesFor(Grid(1, 10)), size_t{1} << 31);
  EXPECT_EQ(Table::BytesFor(Grid(5, 5)), std::nullopt);
}

TEST(Endgame, MatchesThePlainSolverInEveryEntryOnEveryTarget) {
  std::mt19937 random(1);
  for (const Grid& grid : {Grid(1, 10), Grid(7, 2), Grid(5, 5), Grid(10, 10)}) {
    for (int trial = 0; trial < 28; ++trial) {
      const Position root =
          RandomPosition(grid, kBothRules[trial % 2], trial / 2, trial % 3 == 0, random);
      const plain::BoxesTable expected = PlainTable(root);
      for (const int64_t target : VectorTargets()) {
        const ScopedVectorTarget forced(target);
        Worker worker;
        const Endgame endgame(root, worker);
        for (uint64_t state = 0; state < uint64_t{1} << root.UndrawnCount(); ++state) {
          const Position position = AtState(root, expected, state);
          ASSERT_EQ(endgame.Margin(position.drawn), expected.Margin(state)) << Describe(position);
        }
      }
    }
  }
}

TEST(Endgame, CoversOnlyWhatFollowsFromItsRoot) {
  const Position root = FromText(Grid(1, 2), Rules::kClassic, "1000000");
  Worker worker;
  const Endgame endgame(root, worker);
  EXPECT_TRUE(endgame.Covers(FromText(Grid(1, 2), Rules::kClassic, "1010000")));
  EXPECT_FALSE(endgame.Covers(FromText(Grid(1, 2), Rules::kClassic, "0110000")));
  EXPECT_FALSE(endgame.Covers(FromText(Grid(2, 1), Rules::kClassic, "1000000")));
  EXPECT_FALSE(endgame.Covers(FromText(Grid(1, 2), Rules::kAlternating, "1000000")));
}

}  // namespace
}  // namespace pegbox::boxes

#include "server/games/boxes/search/search.h"

#include <gtest/gtest.h>

#include <thread>

#include "server/games/boxes/search/alternating.h"
#include "server/games/boxes/search/classic.h"
#include "server/games/boxes/search/sharing.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

constexpr size_t kRoomy = size_t{64} << 20;

// Searches every `stride`th position that can follow from `root`.
void ExpectPlainMargins(const Position& root, Search& search, uint64_t stride = 1) {
  const plain::BoxesTable expected = PlainTable(root);
  for (uint64_t state = 0; state < uint64_t{1} << root.UndrawnCount(); state += stride) {
    const Position position = AtState(root, expected, state);
    ASSERT_EQ(search.Margin(position), expected.Margin(state)) << Describe(position);
  }
}

class SearchTest : public ::testing::Test {
 protected:
  Transpositions transpositions_{kRoomy};
  Worker worker_;
  Search search_{transpositions_, worker_};
  std::mt19937 random_{7};
};

TEST_F(SearchTest, MatchesThePlainSolverOnEveryPositionOfSmallGrids) {
  for (const Grid& grid :
       {Grid(1, 1), Grid(2, 1), Grid(1, 5), Grid(2, 2), Grid(2, 3), Grid(3, 2)}) {
    for (const Rules rules : kBothRules) ExpectPlainMargins({grid, rules}, search_);
  }
}

TEST_F(SearchTest, MatchesThePlainSolverOnEndgamesOfLargeAndOddGrids) {
  for (const Grid& grid : {Grid(1, 10), Grid(7, 2), Grid(5, 5), Grid(6, 5), Grid(10, 10)}) {
    for (int trial = 0; trial < 24; ++trial) {
      const Rules rules = trial % 4 == 0 ? Rules::kAlternating : Rules::kClassic;
      ExpectPlainMargins(RandomPosition(grid, rules, 16, trial % 3 != 0, random_), search_, 211);
    }
  }
}

TEST_F(SearchTest, ReachesExactlyTheTargetsUpToTheMargin) {
  for (int trial = 0; trial < 200; ++trial) {
    const Position position =
        RandomPosition(Grid(4, 4), kBothRules[trial % 2], 14, trial % 3 != 0, random_);
    const int margin = PlainTable(position).Margin();
    for (const int target : {margin + 2, margin - 1, margin + 1, margin}) {
      ASSERT_EQ(search_.Decide(position, target).lower >= target, target <= margin)
          << Describe(position);
      ASSERT_LE(search_.Known(position).lower, margin);
      ASSERT_GE(search_.Known(position).upper, margin);
    }
  }
}

TEST_F(SearchTest, IsExactWithOneBucketOfTranspositions) {
  Transpositions tiny(0);
  Search search(tiny, worker_);
  for (const Rules rules : kBothRules) ExpectPlainMargins({Grid(2, 2), rules}, search);
}

TEST_F(SearchTest, KeepsLargeGridsApartWhenContextsAreUsedAgain) {
  Transpositions few_contexts(kRoomy, Transpositions::kFirstSubgridContext + 3);
  Search lasting(few_contexts, worker_);
  const Position first = RandomPosition(Grid(8, 8), Rules::kAlternating, 10, false, random_);
  for (int trial = 0; trial < 30; ++trial) {
    Search search(few_contexts, worker_);
    ExpectPlainMargins(first, lasting, 7);
    ExpectPlainMargins(RandomPosition(Grid(8, 8), Rules::kAlternating, 10, false, random_), search,
                       7);
  }
}

// The empty 3x3 is -3 under both rules: see known_values_test.cc.
TEST_F(SearchTest, LeavesNothingWrongWhenItIsStoppedAgainAndAgain) {
  for (const Rules rules : kBothRules) {
    const Position empty = {Grid(3, 3), rules};
    for (int checkpoints = 0; checkpoints < 4; ++checkpoints) {
      auto worker = testing::CancelledAfter(checkpoints);
      EXPECT_THROW(Search(transpositions_, worker).Margin(empty), Error);
    }
    EXPECT_FALSE(search_.TryWithin(1, [&] { search_.Margin(empty); }));
    EXPECT_TRUE(search_.TryWithin(1 << 30, [&] { EXPECT_EQ(search_.Margin(empty), -3); }));
  }
}

TEST_F(SearchTest, IsExactWhenThreadsShareSearchesAndCrowdedTranspositions) {
  Transpositions crowded(size_t{1} << 20);
  const auto solve_some = [&](unsigned seed) {
    std::mt19937 random(seed);
    testing::HelpedWorker worker(static_cast<int>(seed));
    Search search(crowded, worker);
    for (int trial = 0; trial < 4; ++trial) {
      const Position position = RandomPosition(Grid(3, 3), kBothRules[trial % 2], 20, true, random);
      EXPECT_EQ(search.Margin(position), PlainTable(position).Margin()) << Describe(position);
    }
  };
  const std::jthread other(solve_some, 2);
  solve_some(1000);
}

TEST_F(SearchTest, AThreadIsOvertakenUntilItLeavesTheNodeThatAnotherDecided) {
  BusyNodes busy;
  SharedLine line(&busy);
  std::array<KeyedBounds, 3> nodes{};
  for (size_t i = 0; i < nodes.size(); ++i) {
    nodes[i] = {Key::Of(i, 0, Context{1}), {-8, 8}};
    line.Enter(nodes[i], 0);
  }
  transpositions_.Store({nodes[0].key, {-2, 8}}, 1);
  line.CatchUp(transpositions_);
  EXPECT_FALSE(line.decided_elsewhere());

  transpositions_.Store({nodes[1].key, {2, 8}}, 1);
  line.CatchUp(transpositions_);
  line.Leave();
  EXPECT_TRUE(line.decided_elsewhere());
  line.Leave();
  EXPECT_FALSE(line.decided_elsewhere());
  EXPECT_EQ(nodes[1].bounds.lower, 2);
  EXPECT_TRUE(busy.Has(nodes[0].key));
  EXPECT_FALSE(busy.Has(nodes[1].key));
}

// Plays random lines to their ends, and at each node compares every move's shortcut with the move.
template <typename Rule>
void ExpectMovesAsDescribed(const Position& position, std::mt19937& random) {
  const ReducedGraph reduced(position);
  const Graph graph(position.grid, reduced.linked);
  Rule rule(graph, Context{1});
  typename Rule::Node node = rule.Root(reduced);
  while (true) {
    std::vector<MoveId> move_ids;
    const auto list = [&](MoveId move_id, Payoff) { move_ids.push_back(move_id); };
    rule.ForEachLikelyMove(node, list);
    rule.ForEachOtherMove(node, list);
    if (move_ids.empty()) return;
    for (const MoveId move_id : move_ids) {
      KeyedBounds described{};
      KeyedBounds found{};
      rule.DescribeChild(node, move_id, described);
      rule.Describe(rule.After(node, move_id), found);
      ASSERT_EQ(described.key, found.key) << Describe(position);
      ASSERT_EQ(described.bounds.lower, found.bounds.lower) << Describe(position);
      ASSERT_EQ(described.bounds.upper, found.bounds.upper) << Describe(position);
    }
    node = rule.After(node, move_ids[random() % move_ids.size()]);
  }
}

TEST_F(SearchTest, DescribesWhereEachMoveLeads) {
  for (const Grid& grid :
       {Grid(3, 4), Grid(2, 9), Grid(5, 5), Grid(6, 6), Grid(7, 7), Grid(9, 9)}) {
    for (int trial = 0; trial < 200; ++trial) {
      const int undrawn = std::min(grid.edge_count(), grid.box_count() + 20) - trial % 20;
      const Position position = RandomPosition(grid, Rules::kClassic, undrawn, true, random_);
      ExpectMovesAsDescribed<ClassicRule<Images>>(position, random_);
      ExpectMovesAsDescribed<ClassicRule<NoImages>>(position, random_);
      if (trial % 20 != 0 || undrawn > Graph::kMaxEdges) continue;
      ExpectMovesAsDescribed<AlternatingRule>({grid, Rules::kAlternating, position.drawn}, random_);
    }
  }
}

// The margin of loose parts alone, by trying every way to open one. A loop is given as -length.
int PlainLooseMargin(const std::vector<int>& parts) {
  int best = parts.empty() ? 0 : -1000;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0 && parts[i] == parts[i - 1]) continue;
    std::vector<int> rest = parts;
    rest.erase(rest.begin() + static_cast<int>(i));
    const int size = std::abs(parts[i]);
    const int after = PlainLooseMargin(rest);
    best = std::max(best, -std::max(size + after, size - (parts[i] < 0 ? 8 : 4) - after));
  }
  return best;
}

TEST_F(SearchTest, ControlledValueBoundsEveryEndgameOfLongChainsAndLoops) {
  constexpr std::array kParts = {-10, -8, -6, -4, -4, 3, 3, 3, 4, 5, 6, 9};
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<int> parts(1 + trial % 6);
    LooseParts loose;
    for (int& part : parts) {
      part = kParts[random_() % kParts.size()];
      part < 0 ? loose.AddLoop(-part) : loose.AddChain(part);
    }
    std::sort(parts.begin(), parts.end());
    const int lead = -PlainLooseMargin(parts);
    ASSERT_GE(lead, std::max(0, loose.ControlledValue())) << ::testing::PrintToString(parts);
    if (loose.ControlledValue() >= 2) {
      ASSERT_EQ(lead, loose.ControlledValue()) << ::testing::PrintToString(parts);
    }
  }
}

}  // namespace
}  // namespace pegbox::boxes

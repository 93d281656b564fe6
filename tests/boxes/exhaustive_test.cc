// The search on millions of positions, and on the largest that it can solve. Minutes.
#include <gtest/gtest.h>

#include <map>
#include <mutex>

#include "server/games/boxes/network/network.h"
#include "server/games/boxes/search/search.h"
#include "server/games/boxes/table/table.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

class Exhaustive : public ::testing::Test {
 protected:
  testing::HelpedWorker worker_;
  Transpositions transpositions_{size_t{4} << 30};
  Search search_{transpositions_, worker_};
  std::mt19937 random_{11};
};

TEST_F(Exhaustive, SearchMatchesThePlainSolverOnEveryPosition) {
  for (const Grid& grid : {Grid(1, 7), Grid(2, 4), Grid(3, 3)}) {
    for (const Rules rules : kBothRules) {
      const plain::BoxesTable expected = PlainTable({grid, rules});
      for (uint64_t drawn = uint64_t{1} << grid.edge_count(); drawn-- > 0;) {
        const Position position = {grid, rules, EdgeSet::FromMask(drawn)};
        ASSERT_EQ(search_.Margin(position), expected.Margin(drawn)) << Describe(position);
      }
    }
  }
}

// These grids are too large for the plain solver, so it vouches for their endgames, and the two
// methods, which share no code but the geometry, for each other.
TEST_F(Exhaustive, SearchAndLargeTablesAgree) {
  for (const Grid& grid : {Grid(3, 4), Grid(6, 2)}) {
    const Table table(grid, Rules::kClassic, worker_);
    for (int trial = 0; trial < 300'000; ++trial) {
      const Position position =
          RandomPosition(grid, Rules::kClassic, 8 + trial % 23, trial % 4 != 0, random_);
      const int margin = table.Margin(position.drawn.mask());
      ASSERT_EQ(search_.Margin(position), margin) << Describe(position);
      if (trial < 3000 && position.UndrawnCount() <= 18) {
        ASSERT_EQ(margin, PlainTable(position).Margin()) << Describe(position);
      }
    }
  }
}

class ProofsInMemory : public ProofStore {
 public:
  std::optional<Proof> Find(const std::string& key) override {
    const std::lock_guard lock(mutex_);
    const auto found = proofs_.find(key);
    return found == proofs_.end() ? std::nullopt : std::optional(found->second);
  }
  void Keep(const std::string& key, const Proof& proof) override {
    const std::lock_guard lock(mutex_);
    Proof& held = proofs_.try_emplace(key, proof).first->second;
    held = {held.bounds.With(proof.bounds), proof.nodes};
  }
  void Flush() override {}

 private:
  std::mutex mutex_;
  std::map<std::string, Proof> proofs_;
};

// Each opening has a transposition table of its own, and so shares only the stored proofs.
TEST_F(Exhaustive, AdvisedSearchesLeaveOnlyBoundsThatTheTableBearsOut) {
  const Grid grid(3, 4);
  const Table table(grid, Rules::kClassic, worker_);
  const Network network(ShippedNetwork(Rules::kClassic));
  ProofsInMemory proofs;
  for (int trial = 0; trial < 60; ++trial) {
    Transpositions transpositions(size_t{16} << 20);
    Search search(transpositions, worker_, {&network, &proofs});
    const Position opening = RandomPosition(grid, Rules::kClassic, 29 + trial % 3, true, random_);
    ASSERT_EQ(search.Margin(opening), table.Margin(opening.drawn.mask())) << Describe(opening);
    for (int line = 0; line < 2000; ++line) {
      for (Position position = opening; position.UndrawnCount() > 22;) {
        position.drawn.Add(RandomMove(position, line % 2 == 0, random_));
        const Bounds known = search.Known(position);
        const int margin = table.Margin(position.drawn.mask());
        ASSERT_TRUE(known.lower <= margin && margin <= known.upper) << Describe(position);
      }
    }
  }
}

// Published by David Wilson, and by Barker and Korf (AAAI 2012).
TEST_F(Exhaustive, SolvesTheEmptyThreeByFiveAndFourByFour) {
  EXPECT_EQ(search_.Margin({Grid(3, 5), Rules::kClassic}), -1);
  EXPECT_EQ(search_.Margin({Grid(4, 4), Rules::kClassic}), 0);
}

}  // namespace
}  // namespace pegbox::boxes

// Searches that take a network's advice, and analyses in many short calls.
#include <gtest/gtest.h>

#include "server/games/boxes/analysis/analyze.h"
#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/search/search.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

class RandomAdvisor : public MoveAdvisor {
 public:
  Advice Advise(const ReducedPosition& /*position*/, int /*target*/) const override {
    Advice advice = {};
    for (float& chance : advice.of_edges) chance = static_cast<float>(random_() % 100) / 1000;
    ++calls;
    return advice;
  }

  mutable int calls = 0;

 private:
  mutable std::mt19937 random_{3};
};

TEST(Advice, ChangesNoMargin) {
  const Network network(ShippedNetwork(Rules::kClassic));
  const RandomAdvisor random;
  for (const MoveAdvisor* advisor : std::array<const MoveAdvisor*, 2>{&network, &random}) {
    Transpositions transpositions(64 * kMiB);
    Worker worker;
    // A draw: see known_values_test.cc.
    EXPECT_EQ(Search(transpositions, worker, {advisor}).Margin({Grid(3, 4), Rules::kClassic}), 0);
  }
  EXPECT_GT(random.calls, 10);
}

TEST(Advice, IsWhatTheNetworkSaysOfTheWholePosition) {
  const Network network(ShippedNetwork(Rules::kClassic));
  std::mt19937 random(5);
  int with_loose_parts = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Position position = RandomPosition(Grid(5, 5), Rules::kClassic, 33, true, random);
    const ReducedGraph reduced(position);
    const LinkGraph whole(reduced.offer.points == 0 ? position
                                                    : Position{position.grid, position.rules});
    // Two loose parts may have been merged.
    if (reduced.offer.points != 0 || std::ssize(whole.links) != whole.AttachedLinks() + 1) continue;
    ++with_loose_parts;
    const Position linked = {position.grid, position.rules,
                             position.grid.edges().Without(reduced.linked)};
    const MoveAdvisor::Advice advice = network.Advise({linked, reduced.loose}, 3);
    const NetworkOutputs outputs = network.Evaluate(whole);
    for (size_t i = 0; i < whole.links.size(); ++i) {
      const LinkGraph::Link& link = whole.links[i];
      const float chance = link.ends[0] != LinkGraph::kNoJunction
                               ? advice.of_edges[Index(link.edge)]
                               : advice.of_short_chain;
      EXPECT_NEAR(chance, outputs.of_links[i].At(-2).chance, 1e-4) << Describe(position);
    }
  }
  EXPECT_GT(with_loose_parts, 10);
}

// The nodes that calls of this many checkpoints take to prove the margin.
uint64_t NodesInCallsOf(int checkpoints, const Game& game, const Network& network) {
  Transpositions transpositions(64 * kMiB);
  RecentAnalyses recent;
  uint64_t nodes = 0;
  for (int call = 0; call < 200; ++call) {
    auto worker = testing::OutOfTimeAfter(checkpoints);
    Solver solver({.transpositions = &transpositions,
                   .recent_analyses = &recent,
                   .network = &network,
                   .tree_bytes = 64 * kMiB},
                  worker);
    const Analysis analysis = Analyze(game, GuessMove(game.position()), false, solver);
    nodes += analysis.nodes;
    if (analysis.outlook.proven()) return nodes;
  }
  return UINT64_MAX;
}

TEST(ShortCalls, AddUpToALongOne) {
  const Network network(ShippedNetwork(Rules::kClassic));
  std::mt19937 random(2);
  const Game game(Grid(5, 5), Rules::kClassic,
                  {.drawn = RandomPosition(Grid(5, 5), Rules::kClassic, 41, true, random).drawn});
  const uint64_t at_once = NodesInCallsOf(1 << 30, game, network);
  constexpr int kCheckpoints = 200;
  ASSERT_GT(at_once, 8 * kCheckpoints * 256) << "the position is too easy";
  EXPECT_LT(NodesInCallsOf(kCheckpoints, game, network), 2 * at_once);
}

TEST(ShortCalls, AddUpInATableThatIsFarTooSmall) {
  std::mt19937 random(2);
  const Position position = RandomPosition(Grid(5, 5), Rules::kClassic, 41, true, random);
  Transpositions transpositions(128 * kKiB);
  Worker worker;
  Search search(transpositions, worker);
  int rounds = 0;
  while (rounds < 300 && !search.TryWithin(1 << 16, [&] { search.Margin(position); })) ++rounds;
  EXPECT_GT(rounds, 8) << "the position is too easy";
  EXPECT_LT(rounds, 300);
}

}  // namespace
}  // namespace pegbox::boxes

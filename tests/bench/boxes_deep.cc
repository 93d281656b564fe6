// Who wins on 5x5 with 45 or 46 edges undrawn.
#include <fmt/core.h>

#include "server/games/boxes/analysis/analyze.h"
#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "tests/bench/bench.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

// An analysis that stops once it knows who wins, from empty tables of the default size.
struct WinnerRun {
  WinnerRun(const boxes::Game& game, const boxes::Network& network, int threads) {
    boxes::Transpositions transpositions(512 * kMiB);
    boxes::RecentAnalyses recent;
    const auto stop_at_winner = [](const boxes::Analysis& analysis) {
      if (analysis.outlook.winner()) throw OutOfTime{};
    };
    seconds = SecondsOn(threads, [&](Worker& worker) {
      boxes::Solver solver({.transpositions = &transpositions,
                            .recent_analyses = &recent,
                            .network = &network,
                            .tree_bytes = 128 * kMiB},
                           worker);
      mover_wins = Analyze(game, GuessMove(game.position()), false, solver, stop_at_winner)
                       .outlook.MarginIn(game)
                       .lower > 0;
    });
  }

  double seconds = 0;
  bool mover_wins = false;
};

// Seeded positions that played no part in tuning.
void RunWhoWins(const Options& options) {
  if (!options.long_runs) return Note("This takes about ten minutes, and needs --long.");
  const boxes::Network network(boxes::ShippedNetwork(boxes::Rules::kClassic));
  const boxes::Grid grid(5, 5);
  std::mt19937 random(2027);
  std::vector<double> on_one;
  std::vector<double> on_two;
  for (int number = 0; number < 14; ++number) {
    const int undrawn = 45 + number % 2;
    const boxes::Game game(
        grid, boxes::Rules::kClassic,
        {.drawn = RandomPosition(grid, boxes::Rules::kClassic, undrawn, true, random).drawn});
    const WinnerRun one(game, network, 1);
    const WinnerRun two(game, network, 2);
    RequireAgreement(one.mover_wins == two.mover_wins, Describe(game.position()));
    on_one.push_back(one.seconds);
    on_two.push_back(two.seconds);
    Note(fmt::format("{} undrawn, {}: {:.1f} s on one core, {:.1f} s on two", undrawn,
                     one.mover_wins ? "won" : "lost", one.seconds, two.seconds));
  }
  Report("the median of 14, on two cores", "one core", {Median(on_one), Median(on_two)}, 1.85);
}

const Part kWhoWins("who-wins", "Who wins on 5x5 with 45 or 46 undrawn", RunWhoWins);

}  // namespace
}  // namespace pegbox::bench

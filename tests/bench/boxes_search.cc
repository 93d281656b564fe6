// Searches against a peer.
#include <fmt/core.h>

#include <cmath>
#include <span>
#include <sstream>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/network/network.h"
#include "tests/bench/bench.h"
#include "tests/boxes/known_positions.h"
#include "tests/boxes/networks.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using boxes::Grid;
using boxes::Position;
using boxes::Rules;

// What a server with the default flags gives its searches.
constexpr size_t kUsualMemory = size_t{512} << 20;
constexpr size_t kLargeMemory = size_t{16} << 30;
constexpr int kPeerSeconds = 600;

struct Solved {
  double seconds = 0;
  // Empty where the peer ran out of time.
  std::vector<int> margins;
};

// Each position starts from empty transpositions, and pays for the pages that it touches.
Solved SolveHere(std::span<const Position> positions, size_t memory, int threads) {
  static const boxes::Network network(boxes::ShippedNetwork(Rules::kClassic));
  Solved solved;
  for (const Position& position : positions) {
    boxes::Transpositions transpositions(memory);
    solved.seconds += SecondsOn(threads, [&](Worker& worker) {
      boxes::Solver solver({.transpositions = &transpositions, .network = &network}, worker);
      solved.margins.push_back(solver.Margin(position));
    });
  }
  return solved;
}

Solved SolveByPeer(const std::string& peer, std::span<const Position> positions, size_t memory) {
  std::string input;
  for (const Position& position : positions) {
    input += fmt::format("{} {} {}\n", position.grid.rows(), position.grid.columns(),
                         boxes::DrawnText(position));
  }
  const testing::Finished run =
      testing::RunProgram({{peer, std::to_string(memory), std::to_string(kPeerSeconds)}, input});
  std::istringstream lines(run.out);
  Solved solved;
  for (size_t i = 0; i < positions.size(); ++i) {
    std::string margin;
    double seconds = 0;
    if (!(lines >> margin >> seconds)) throw std::runtime_error("the peer failed: " + run.err);
    solved.seconds += seconds;
    if (margin != "unsolved") solved.margins.push_back(std::stoi(margin));
  }
  return solved;
}

struct Race {
  int rounds;
  size_t memory;
  int threads;
  double target;
};

void Compare(const Options& options, std::string_view work, std::span<const Position> positions,
             const Race& race) {
  Solved peer;
  Solved here;
  const Times times = Interleave(
      race.rounds,
      [&] {
        if (!options.peer.empty()) peer = SolveByPeer(options.peer, positions, race.memory);
        return peer.seconds;
      },
      [&] { return (here = SolveHere(positions, race.memory, race.threads)).seconds; });
  if (options.peer.empty()) {
    Note(fmt::format("{:<34} {:>9}   no peer to compare with: pass --peer", work,
                     FormatSeconds(times.product)));
    return;
  }
  Report(work, "peer", times, race.target);
  if (peer.margins.size() == positions.size()) {
    RequireAgreement(peer.margins == here.margins, work);
  } else {
    Note("The peer was stopped before it finished, so the true ratio is higher.");
  }
}

void MiddleGames(const Options& options) {
  std::vector<Position> positions;
  for (const auto& known : boxes::KnownPositions("self_play")) positions.push_back(known.position);
  Compare(options, "40 positions, 35 to 38 undrawn", positions, {3, kUsualMemory, 1, 3});
}

void Openings(const Options& options) {
  const Race race = {3, kUsualMemory, 1, 3};
  Compare(options, "empty 3x4", {{Position{Grid(3, 4), Rules::kClassic}}}, race);
  Compare(options, "empty 2x6", {{Position{Grid(2, 6), Rules::kClassic}}}, race);
  Compare(options, "Icelandic 4x4", {{boxes::IcelandicStart(Grid(4, 4))}}, race);
  Compare(options, "Swedish 4x5", {{boxes::SwedishStart(Grid(4, 5))}}, {3, kUsualMemory, 1, 0});
}

void LargeOpenings(const Options& options) {
  if (!options.long_runs) return Note("Takes minutes and 16 GiB: pass --long.");
  const Race race = {1, kLargeMemory, 2, 10};
  Compare(options, "empty 3x5", {{Position{Grid(3, 5), Rules::kClassic}}}, race);
  Compare(options, "empty 4x4", {{Position{Grid(4, 4), Rules::kClassic}}}, race);
}

// Seeded games that the search was never tuned on.
void ByUndrawnEdges(const Options& options) {
  std::mt19937 random(2026);
  for (int undrawn = 24; undrawn <= (options.long_runs ? 42 : 38); undrawn += 2) {
    std::vector<Position> positions;
    while (positions.size() < 8) {
      positions.push_back(
          boxes::RandomPosition(Grid(5, 5), Rules::kClassic, undrawn, true, random));
    }
    Compare(options, fmt::format("8 positions, {} undrawn", undrawn), positions,
            {1, kUsualMemory, 1, 0});
  }
}

const Part kMiddleGames("middle-games", "Middle games on 5x5, one core, nothing cached",
                        MiddleGames);
const Part kOpenings("openings", "Whole games under the classic rule, one core", Openings);
const Part kLargeOpenings("large-openings", "Larger whole games, two cores", LargeOpenings);
const Part kByUndrawnEdges("undrawn", "Search time on 5x5 by undrawn edges", ByUndrawnEdges);

}  // namespace
}  // namespace pegbox::bench

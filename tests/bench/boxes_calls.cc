// Books and searches, through a real server.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "pegbox/v1/boxes.pb.h"
#include "server/games/boxes/rules/move_kind.h"
#include "tests/bench/bench.h"
#include "tests/boxes/positions.h"
#include "tests/load/connection.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using boxes::Grid;
using boxes::Rules;

// The request for a position that careful players reach.
v1::PredictWinnerRequest RandomOpening(const Grid& grid, int drawn, std::mt19937& random) {
  v1::PredictWinnerRequest request;
  request.set_rows(grid.rows());
  request.set_columns(grid.columns());
  request.set_rules(v1::BOXES_RULES_CLASSIC);
  boxes::Position position = {grid, Rules::kClassic};
  while (position.drawn.size() < drawn) {
    const boxes::Edge move = RandomMove(position, true, random);
    position.drawn.Add(move);
    request.add_moves()->set_index(Index(move));
  }
  return request;
}

// The first call to a new server on one core, which has nothing left from earlier ones. Returns its
// seconds and the first player's score.
std::pair<double, int> PredictAfresh(const std::string& program,
                                     const v1::PredictWinnerRequest& request) {
  const testing::ServerProcess server({"--threads", "1"}, {}, program);
  const load::Connection connection(server.address());
  connection.CheckHealth();
  int score = 0;
  const double seconds =
      Seconds([&] { score = connection.Call<v1::PredictWinnerResponse>(request).first_score(); });
  return {seconds, score};
}

// The slowest positions are those just past a book, whose moves must be searched.
void RunPastBooks(const Options& options) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same positions each time.
  for (const Grid& grid : {Grid(4, 4), Grid(3, 5)}) {
    for (int drawn = 8; drawn <= 12; ++drawn) {
      std::vector<double> times(options.long_runs ? 200 : 20);
      for (double& seconds : times) {
        seconds =
            PredictAfresh(testing::ProgramPath("pegbox-server"), RandomOpening(grid, drawn, random))
                .first;
      }
      Note(fmt::format("{} with {:2} edges drawn: median {}, slowest of {} {}", grid.Name(), drawn,
                       FormatSeconds(Median(times)), times.size(),
                       FormatSeconds(std::ranges::max(times))));
    }
  }
}

void RunSearches(const Options& options) {
  std::mt19937 random(2026);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same positions each time.
  const Grid grid(5, 5);
  Times all = {0, 0};
  for (int undrawn = 38; undrawn <= 42; ++undrawn) {
    Times sum = {0, 0};
    for (int i = 0; i < (options.long_runs ? 24 : 8); ++i) {
      const auto request = RandomOpening(grid, grid.edge_count() - undrawn, random);
      const auto other = PredictAfresh(options.BaselineProgram("pegbox-server"), request);
      const auto [seconds, score] = PredictAfresh(testing::ProgramPath("pegbox-server"), request);
      RequireAgreement(score == other.second, "PredictWinner");
      sum = {sum.baseline + other.first, sum.product + seconds};
    }
    Report(fmt::format("5x5 with {} undrawn, in all", undrawn), "baseline", sum, 0);
    all = {all.baseline + sum.baseline, all.product + sum.product};
  }
  Report("all of them", "baseline", all, 0);
}

// Random safe edges until only so many are left.
void RunLargeEndgames(const Options& options) {
  std::mt19937 random(2026);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same positions each time.
  const testing::ServerProcess server({"--threads", "1"});
  const load::Connection connection(server.address());
  for (const auto& [side, safe_edges] : {std::pair(8, 0), {9, 0}, {10, 0}, {10, 4}}) {
    const Grid grid(side, side);
    const int count = options.long_runs ? 100 : 20;
    std::vector<double> times;
    std::vector<double> undrawn;
    int proven = 0;
    while (std::ssize(times) < count) {
      v1::AnalyzePositionRequest request;
      request.set_rows(side);
      request.set_columns(side);
      request.set_rules(v1::BOXES_RULES_CLASSIC);
      boxes::Position position = {grid, Rules::kClassic};
      while (SafeEdgeCount(position) > safe_edges) {
        const boxes::Edge move = RandomMove(position, true, random);
        position.drawn.Add(move);
        request.add_moves()->set_index(Index(move));
      }
      undrawn.push_back(position.UndrawnCount());
      times.push_back(Seconds([&] {
        proven += connection.Call<v1::AnalyzePositionResponse>(request).outlook().proven() ? 1 : 0;
      }));
    }
    Note(fmt::format(
        "{} with at most {} safe edges, about {} undrawn: {} of {} proven in 1 s, median {}",
        grid.Name(), safe_edges, Median(undrawn), proven, count, FormatSeconds(Median(times))));
  }
}

const Part kSearchPart("baseline-search", "5x5 middle games against another build, one core",
                       RunSearches);
const Part kEndgamesPart("endgames", "AnalyzePosition on the largest grids, one core",
                         RunLargeEndgames);
const Part kPastBooksPart("past-books", "PredictWinner where the books end, one core",
                          RunPastBooks);

}  // namespace
}  // namespace pegbox::bench

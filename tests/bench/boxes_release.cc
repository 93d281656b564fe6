// Tables, books and searches against the release, through each one's own server.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "pegbox/v1/boxes.pb.h"
#include "server/base/vector_target.h"
#include "server/games/boxes/rules/move_kind.h"
#include "server/games/boxes/table/table.h"
#include "tests/bench/bench.h"
#include "tests/boxes/positions.h"
#include "tests/load/connection.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using boxes::Grid;
using boxes::Rules;

// What the release's log gives for warming a table on one core, such as "665 ms: 202.6 MiB".
double ReleasedTableSeconds(const Options& options, const std::string& table) {
  testing::ServerProcess server({"--threads", "1", "--warm", table}, {},
                                options.ReleasedProgram("pegbox-server"));
  const std::string logged = server.AwaitLog("warmed " + table + " in ");
  return std::stod(logged) * (logged.find(" ms") != std::string::npos ? 1e-3 : 1);
}

// The release always takes its best target, which does its kernel no good beyond SSE4.
void RunTable(const Options& options) {
  std::vector<int64_t> targets = VectorTargets();
  targets.resize(std::min<size_t>(targets.size(), 3));
  for (const Grid& grid : {Grid(3, 4), Grid(3, 3)}) {
    for (const int64_t target : targets) {
      const ScopedVectorTarget forced(target);
      const Times times = Interleave(
          7, [&] { return ReleasedTableSeconds(options, grid.Name() + "-classic"); },
          [&] {
            Worker worker;
            std::optional<boxes::Table> table;
            return Seconds([&] { table.emplace(grid, Rules::kClassic, worker); });
          });
      const bool has_target = grid.columns() == 4 && VectorTargetInUse() == "AVX2";
      Report(fmt::format("{}, {}", grid.Name(), VectorTargetInUse()), "release", times,
             has_target ? 2 : 0);
    }
  }
}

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

void RunBook(const Options& options) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same positions each time.
  for (int drawn = 8; drawn >= 3; --drawn) {
    v1::PredictWinnerRequest request;
    std::pair<double, int> released;
    const Times times = Interleave(
        options.long_runs ? 9 : 3,
        [&] {
          request = RandomOpening(Grid(4, 4), drawn, random);
          released = PredictAfresh(options.ReleasedProgram("pegbox-server"), request);
          return released.first;
        },
        [&] {
          const auto [seconds, score] =
              PredictAfresh(testing::ProgramPath("pegbox-server"), request);
          RequireAgreement(score == released.second, "PredictWinner");
          return seconds;
        });
    Report(fmt::format("4x4 with {} edges drawn", drawn), "release", times, 200);
  }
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
      const auto released = PredictAfresh(options.ReleasedProgram("pegbox-server"), request);
      const auto [seconds, score] = PredictAfresh(testing::ProgramPath("pegbox-server"), request);
      RequireAgreement(score == released.second, "PredictWinner");
      sum = {sum.baseline + released.first, sum.product + seconds};
    }
    Report(fmt::format("5x5 with {} undrawn, in all", undrawn), "release", sum, 2);
    all = {all.baseline + sum.baseline, all.product + sum.product};
  }
  Report("all of them", "release", all, 2);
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

const Part kSearchPart("release-search", "5x5 middle games against the release, one core",
                       RunSearches);
const Part kEndgamesPart("endgames", "AnalyzePosition on the largest grids, one core",
                         RunLargeEndgames);
const Part kTablePart("release-table", "Whole boxes tables against the release, one core",
                      RunTable);
const Part kBookPart("release-book", "4x4 openings against the release, on a new server", RunBook);
const Part kPastBooksPart("past-books", "PredictWinner where the books end, one core",
                          RunPastBooks);

}  // namespace
}  // namespace pegbox::bench

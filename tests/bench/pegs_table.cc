// New hex19 weights against the plain solver: the whole call, and the table on every vector target.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "server/base/vector_target.h"
#include "server/games/pegs/table/table.h"
#include "tests/bench/bench.h"
#include "tests/load/connection.h"
#include "tests/load/requests.h"
#include "tests/pegs/cases.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

// The weights are as large as the contest's, and both sides pay for their memory.
void CompareTables(pegs::Rules rules, double target) {
  std::mt19937_64 random(1);
  const pegs::GameCase test(pegs::NamedCase("hex19"), rules,
                            pegs::RandomWeights(19, -1'000'000, 1'000'000, random));
  Worker worker;
  std::vector<int> expected;
  std::optional<pegs::Table> table;
  const Times times = Interleave(
      21, [&] { return Seconds([&] { expected = plain::PegTable(test.plain); }); },
      [&] {
        table.reset();
        return Seconds([&] { table.emplace(test.game, worker); });
      });
  for (uint64_t mask = 0; mask < expected.size(); ++mask) {
    RequireAgreement(table->Score({mask}) == expected[mask], "the hex19 table");
  }
  Report(fmt::format("{}, {}", Name(rules), VectorTargetInUse()), "plain", times, target);
}

// What a caller sees, on a server that has been idle and whose cache has yet to fill.
void CompareCalls(std::string_view name, const std::string& program, double target) {
  const testing::ServerProcess server({}, {}, program);
  const load::Connection connection(server.address());
  load::Random random(1);
  connection.Call<v1::ScoreBoardResponse>(load::NewWeights(random));
  std::vector<double> plains;
  std::vector<double> calls;
  for (int round = 0; round < 40; ++round) {
    const v1::ScoreBoardRequest request = load::NewWeights(random);
    const plain::PegGame game = {plain::NamedPegShape("hex19"),
                                 {request.weights().begin(), request.weights().end()}};
    int expected = 0;
    int found = 0;
    plains.push_back(Seconds([&] { expected = plain::PegTable(game).back(); }));
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    calls.push_back(
        Seconds([&] { found = connection.Call<v1::ScoreBoardResponse>(request).score(); }));
    RequireAgreement(found == expected, "ScoreBoard");
  }
  Report(fmt::format("{}, median", name), "plain", {Median(plains), Median(calls)}, target);
  Report(fmt::format("{}, slowest of {}", name, calls.size()), "plain",
         {Median(plains), std::ranges::max(calls)}, target);
}

void RunPegsTable(const Options& /*options*/) {
  CompareCalls("a whole call", testing::ProgramPath("pegbox-server"), 30);
  CompareTables(pegs::Rules::kFreeRemoval, 40);
  CompareTables(pegs::Rules::kJumpsOnly, 40);
  const std::vector<int64_t> targets = VectorTargets();
  for (size_t i = 1; i < targets.size(); ++i) {
    const ScopedVectorTarget forced(targets[i]);
    CompareTables(pegs::Rules::kFreeRemoval, 0);
  }
}

const Part kPegsTablePart("pegs-table",
                          "New hex19 weights: a call to an idle server, and the table on one core",
                          RunPegsTable);

}  // namespace
}  // namespace pegbox::bench

// The hex19 table for new weights against the plain solver, on every vector target.
#include <fmt/core.h>

#include <optional>

#include "server/base/vector_target.h"
#include "server/games/pegs/table/table.h"
#include "tests/bench/bench.h"
#include "tests/pegs/cases.h"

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

void Run(const Options& /*options*/) {
  CompareTables(pegs::Rules::kFreeRemoval, 40);
  CompareTables(pegs::Rules::kJumpsOnly, 40);
  const std::vector<int64_t> targets = VectorTargets();
  for (size_t i = 1; i < targets.size(); ++i) {
    const ScopedVectorTarget forced(targets[i]);
    CompareTables(pegs::Rules::kFreeRemoval, 0);
  }
}

const Part kPart("1", "The hex19 table for new weights, one core", Run);

}  // namespace
}  // namespace pegbox::bench

// The whole 3x3 table against the plain solver, on every vector target.
#include <fmt/core.h>

#include <optional>

#include "base/vector_target.h"
#include "boxes/table.h"
#include "tests/bench/bench.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

void CompareTables(boxes::Rules rules, double target) {
  const boxes::Grid grid(3, 3);
  Worker worker;
  std::optional<plain::BoxesTable> expected;
  std::optional<boxes::Table> table;
  const Times times = Interleave(
      3, [&] { return Seconds([&] {
                 expected = boxes::PlainTable({grid, rules});
               }); },
      [&] {
        table.reset();
        return Seconds([&] { table.emplace(grid, rules, worker); });
      });
  for (uint64_t drawn = 0; drawn < uint64_t{1} << grid.edge_count(); drawn += 97) {
    RequireAgreement(table->Margin(drawn) == expected->Margin(drawn), "the 3x3 table");
  }
  Report(fmt::format("{}, {}", Name(rules), VectorTargetInUse()), "plain", times, target);
}

void Run(const Options& /*options*/) {
  for (const boxes::Rules rules : boxes::kBothRules) CompareTables(rules, 200);
  const std::vector<int64_t> targets = VectorTargets();
  for (size_t i = 1; i < targets.size(); ++i) {
    const ScopedVectorTarget forced(targets[i]);
    CompareTables(boxes::Rules::kClassic, 0);
  }
  Note(fmt::format("The table takes {} KiB; the limit is 2048.",
                   boxes::Table::BytesFor(boxes::Grid(3, 3)).value() / 1024));
}

const Part kPart("2", "The whole 3x3 table, one core", Run);

}  // namespace
}  // namespace pegbox::bench

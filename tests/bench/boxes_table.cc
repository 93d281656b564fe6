// The whole 3x3 table against the plain solver, on every vector target.
#include <fmt/core.h>

#include <memory>
#include <optional>

#include "server/base/vector_target.h"
#include "server/games/boxes/table/endgame.h"
#include "server/games/boxes/table/table.h"
#include "tests/bench/bench.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

using boxes::Rules;

// Times `build`, which returns a function from a mask of drawn edges to its margin.
template <typename Build>
void Compare(std::string_view kind, Rules rules, double target, Build build) {
  const boxes::Position empty = {boxes::Grid(3, 3), rules};
  std::optional<plain::BoxesTable> expected;
  std::optional<decltype(build(empty))> margin_of;
  const Times times = Interleave(
      3, [&] { return Seconds([&] { expected = boxes::PlainTable(empty); }); },
      [&] {
        margin_of.reset();
        return Seconds([&] { margin_of.emplace(build(empty)); });
      });
  for (uint64_t drawn = 0; drawn < uint64_t{1} << empty.grid.edge_count(); drawn += 97) {
    RequireAgreement((*margin_of)(drawn) == expected->Margin(drawn), kind);
  }
  Report(fmt::format("{}, {}, {}", kind, Name(rules), VectorTargetInUse()), "plain", times, target);
}

void CompareTable(Rules rules, double target) {
  Compare("table", rules, target, [](const boxes::Position& empty) {
    Worker worker;
    return [table = std::make_unique<boxes::Table>(empty.grid, empty.rules, worker)](
               uint64_t drawn) { return table->Margin(drawn); };
  });
}

// The other kernel, which serves the endgames of any grid.
void CompareEndgame() {
  Compare("endgame", Rules::kClassic, 0, [](const boxes::Position& empty) {
    Worker worker;
    return [endgame = std::make_unique<boxes::Endgame>(empty, worker)](uint64_t drawn) {
      return endgame->Margin(boxes::EdgeSet::FromMask(drawn));
    };
  });
}

void RunBoxesTable(const Options& /*options*/) {
  for (const Rules rules : boxes::kBothRules) CompareTable(rules, 200);
  CompareEndgame();
  const std::vector<int64_t> targets = VectorTargets();
  for (size_t i = 1; i < targets.size(); ++i) {
    const ScopedVectorTarget forced(targets[i]);
    CompareTable(Rules::kClassic, 0);
    CompareEndgame();
  }
  Note(fmt::format("The table takes {} KiB; the limit is 2048.",
                   boxes::Table::BytesFor(boxes::Grid(3, 3)).value() / 1024));
}

const Part kBoxesTablePart("boxes-table", "The whole 3x3 table, one core", RunBoxesTable);

}  // namespace
}  // namespace pegbox::bench

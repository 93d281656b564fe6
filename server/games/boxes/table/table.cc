#include "server/games/boxes/table/table.h"

#include <algorithm>
#include <cassert>

#include "server/games/boxes/table/endgame.h"
#include "server/games/boxes/table/folded_kernel.h"
#include "server/games/boxes/table/folding.h"

namespace pegbox::boxes {
namespace {

constexpr uint32_t kRowsPerStep = 2048;

// A grid one box wide has no four corner boxes. Its table is the endgame of the empty grid.
bool Folds(const Grid& grid) { return std::min(grid.rows(), grid.columns()) >= 2; }

size_t FoldedMarginBytes(const Grid& grid) {
  return Folding::RowCount(grid) * kFoldedRowLanes + kBlockLanes;
}

Pages SolveFolded(const Grid& grid, Rules rules, const Folding& folding, Worker& worker) {
  Pages margins(FoldedMarginBytes(grid));
  const auto folded_rules = std::make_unique<FoldedRules>(grid, rules, folding);
  for (int edges = Folding::KeyBits(grid); edges >= 0; --edges) {
    const uint32_t first = folding.FirstRowWith(edges);
    const uint32_t end = folding.FirstRowWith(edges + 1);
    ShareSteps(worker, (end - first + kRowsPerStep - 1) / kRowsPerStep, [&](size_t step) {
      const uint32_t begin = first + static_cast<uint32_t>(step) * kRowsPerStep;
      SolveFoldedRows(*folded_rules, folding, begin, std::min(end, begin + kRowsPerStep),
                      margins.As<int8_t>());
    });
  }
  return margins;
}

}  // namespace

struct Table::Contents {
  Position empty;
  size_t bytes;
  std::optional<Endgame> unfolded = {};
  std::optional<Folding> folding = {};
  Pages folded_margins = {};
};

std::optional<size_t> Table::BytesFor(const Grid& grid) {
  if (!Folds(grid)) return Endgame::BytesFor(grid.edge_count());
  if (Folding::KeyBits(grid) > Folding::kMaxKeyBits) return std::nullopt;
  return Folding::BytesFor(grid) + FoldedMarginBytes(grid);
}

Table::Table(const Grid& grid, Rules rules, Worker& worker)
    : contents_(new Contents{{grid, rules}, BytesFor(grid).value()}) {
  if (Folds(grid)) {
    const Folding& folding = contents_->folding.emplace(grid, worker);
    contents_->folded_margins = SolveFolded(grid, rules, folding, worker);
  } else {
    contents_->unfolded.emplace(contents_->empty, worker);
  }
}

Table::~Table() = default;

const Grid& Table::grid() const { return contents_->empty.grid; }
Rules Table::rules() const { return contents_->empty.rules; }
size_t Table::bytes() const { return contents_->bytes; }

int Table::Margin(uint64_t drawn) const {
  assert(drawn >> grid().edge_count() == 0);
  if (!contents_->folding) return contents_->unfolded->Margin(EdgeSet::FromMask(drawn));
  return contents_->folded_margins.As<int8_t>()[contents_->folding->OffsetOf(drawn)];
}

}  // namespace pegbox::boxes

#include "server/games/boxes/table/table.h"

#include <array>
#include <cassert>
#include <mutex>
#include <vector>

#include "server/games/boxes/table/endgame.h"
#include "server/games/boxes/table/folded_kernel.h"
#include "server/games/boxes/table/folding.h"
#include "server/games/boxes/table/row_index.h"

namespace pegbox::boxes {
namespace {

// Up to 3x5, which takes 21 GiB.
constexpr int kMaxFoldedEdges = 38;

size_t MarginBytes(const Folding& folding) {
  size_t rows = 0;
  for (int level = 0; level <= LastLevel(folding); ++level) rows += RowsInLevel(folding, level);
  return rows * kRowBytes;
}

class FoldedTable {
 public:
  FoldedTable(const Grid& grid, Rules rules, Worker& worker)
      : folding_(grid), index_(folding_), margins_(MarginBytes(folding_)) {
    levels_.push_back(margins_.As<int8_t>());
    for (int level = 0; level <= LastLevel(folding_); ++level) {
      levels_.push_back(levels_.back() + RowsInLevel(folding_, level) * kRowBytes);
    }
    const FoldedRules folded_rules(folding_, index_, rules);
    for (int level = LastLevel(folding_); level >= 0; --level) {
      SolveFoldedRows(folded_rules, level, 0, RowsInLevel(folding_, level), levels_[level + 1],
                      levels_[level], worker);
    }
  }

  int Margin(uint64_t drawn) const {
    const auto [inner, border, block, lane] = folding_.Split(drawn);
    const auto [level, symmetry, row] = index_.PlaceOf({inner, border});
    const Folding::View& view = folding_.view(symmetry);
    return levels_[level][row * kRowBytes + view.blocks[block] * kBlockLanes + view.lanes[lane]];
  }

 private:
  Folding folding_;
  RowIndex index_;
  Pages margins_;
  std::vector<int8_t*> levels_;  // Where each starts, and then where the last ends.
};

std::optional<size_t> ComputeBytesFor(const Grid& grid) {
  if (!Folding::HasRoom(grid)) return Endgame::BytesFor(grid.edge_count());
  if (grid.edge_count() > kMaxFoldedEdges) return std::nullopt;
  const Folding folding(grid);
  return RowIndex::BytesFor(folding) + MarginBytes(folding);
}

}  // namespace

// A grid that has no room to fold has the endgame of the empty grid for its table.
struct Table::Contents {
  Position empty;
  size_t bytes;
  std::optional<Endgame> unfolded = {};
  std::optional<FoldedTable> folded = {};
};

// Every call without a table asks this, so each grid's answer is worked out once.
std::optional<size_t> Table::BytesFor(const Grid& grid) {
  struct Answer {
    std::once_flag once;
    std::optional<size_t> bytes;
  };
  static std::array<std::array<Answer, kMaxGridSide>, kMaxGridSide> answers;
  Answer& answer = answers[grid.rows() - 1][grid.columns() - 1];
  std::call_once(answer.once, [&] { answer.bytes = ComputeBytesFor(grid); });
  return answer.bytes;
}

Table::Table(const Grid& grid, Rules rules, Worker& worker)
    : contents_(new Contents{{grid, rules}, BytesFor(grid).value()}) {
  if (Folding::HasRoom(grid)) {
    contents_->folded.emplace(grid, rules, worker);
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
  if (contents_->folded) return contents_->folded->Margin(drawn);
  return contents_->unfolded->Margin(EdgeSet::FromMask(drawn));
}

}  // namespace pegbox::boxes

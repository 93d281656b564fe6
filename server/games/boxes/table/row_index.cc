#include "server/games/boxes/table/row_index.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace pegbox::boxes {

size_t RowsWith(const Folding& folding, int inner_edges, int border_edges) {
  if (inner_edges < 0 || inner_edges > folding.inner_bits()) return 0;
  if (border_edges < 0 || border_edges > folding.border_bits()) return 0;
  return folding.InnerKeyCount(inner_edges) * folding.BorderKeys(border_edges).size();
}

size_t RowsInLevel(const Folding& folding, int level) {
  size_t rows = 0;
  for (int inner = 0; inner <= level; ++inner) rows += RowsWith(folding, inner, level - inner);
  return rows;
}

size_t RowIndex::BytesFor(const Folding& folding) {
  // A place for each key, and a list that has fewer than all of them.
  return (sizeof(InnerPlace) + sizeof(uint32_t)) << folding.inner_bits();
}

RowIndex::RowIndex(const Folding& folding)
    : folding_(folding),
      stride_(folding.inner_bits() + 2),
      inner_keys_(folding.inner_bits() + 1),
      inner_places_(size_t{1} << folding.inner_bits()) {
  for (int level = 0; level <= LastLevel(folding); ++level) {
    size_t rows = 0;
    for (int inner = 0; inner < stride_; ++inner) {
      first_rows_.push_back(rows);
      rows += RowsWith(folding, inner, level - inner);
    }
  }
  // A key's least image is never above it, and so has its place already.
  for (uint32_t key = 0; key < inner_places_.size(); ++key) {
    const auto [least, symmetry] = folding.Least(key);
    if (least == key) {
      const auto edges = static_cast<uint32_t>(std::popcount(key));
      inner_places_[key] = {static_cast<uint32_t>(inner_keys_[edges].size()) & 0xffffff, edges & 31,
                            0};
      inner_keys_[edges].push_back(key);
    } else {
      inner_places_[key] = inner_places_[least];
      inner_places_[key].symmetry = symmetry & 7;
    }
  }
  for (uint32_t key = 0; key >> folding.border_bits() == 0; ++key) {
    border_edge_counts_.push_back(static_cast<uint8_t>(std::popcount(key)));
  }
}

RowIndex::Keys RowIndex::KeysOf(int level, size_t row) const {
  assert(row < RowsInLevel(folding_, level));
  int inner_edges = std::max(0, level - folding_.border_bits());
  while (FirstRow(level, inner_edges + 1) <= row) ++inner_edges;
  const auto border_keys = folding_.BorderKeys(level - inner_edges);
  const size_t rank = row - FirstRow(level, inner_edges);
  return {inner_keys_[inner_edges][rank / border_keys.size()],
          border_keys[rank % border_keys.size()]};
}

}  // namespace pegbox::boxes

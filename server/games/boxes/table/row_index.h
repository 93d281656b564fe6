// Numbers the rows of a folded grid, level by level.
//
// A row's level is how many edges its two keys have together. Every move leads to the same row or
// to the next level. Within a level, rows are in order of how many edges the inner key has, then of
// the inner key, then of the border key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/games/boxes/table/folding.h"

namespace pegbox::boxes {

inline int LastLevel(const Folding& folding) {
  return folding.inner_bits() + folding.border_bits();
}

// How many rows have keys with these numbers of edges. 0 if either number is out of range.
size_t RowsWith(const Folding& folding, int inner_edges, int border_edges);
size_t RowsInLevel(const Folding& folding, int level);

// Immutable, and so safe to share between threads.
class RowIndex {
 public:
  struct Keys {
    uint32_t inner;
    uint32_t border;
  };

  // The row that holds the positions with some keys, as seen under `symmetry`.
  struct Place {
    int level;
    int symmetry;
    size_t row;  // Within the level.
  };

  static size_t BytesFor(const Folding& folding);

  // The folding must outlive the index.
  explicit RowIndex(const Folding& folding);

  // The first row of the level whose inner key has this many edges.
  size_t FirstRow(int level, int inner_edges) const {
    return first_rows_[level * stride_ + inner_edges];
  }

  Keys KeysOf(int level, size_t row) const;

  Place PlaceOf(Keys keys) const {
    const InnerPlace inner = inner_places_[keys.inner];
    const int border_edges = border_edge_counts_[keys.border];
    const int level = inner.edges + border_edges;
    return {level, static_cast<int>(inner.symmetry),
            FirstRow(level, inner.edges) + inner.rank * folding_.BorderKeys(border_edges).size() +
                folding_.BorderRank(inner.symmetry, keys.border)};
  }

 private:
  struct InnerPlace {
    uint32_t rank : 24;  // Of the least image, among the inner keys with as many edges.
    uint32_t edges : 5;
    uint32_t symmetry : 3;
  };

  const Folding& folding_;
  int stride_;
  std::vector<size_t> first_rows_;
  std::vector<std::vector<uint32_t>> inner_keys_;  // By their number of edges.
  std::vector<InnerPlace> inner_places_;
  std::vector<uint8_t> border_edge_counts_;
};

}  // namespace pegbox::boxes

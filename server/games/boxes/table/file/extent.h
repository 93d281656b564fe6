// Which positions of a grid a table file holds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "server/games/boxes/rules/grid.h"

namespace pegbox::boxes {

// A set of positions that is decided by how many inner edges and how many border edges are drawn,
// and that is closed under erasing an edge.
//
// The two counts are apart because an inner edge uses up a side of two boxes, and a border edge of
// one. Of the positions with equally many edges, those drawn on the border are few, and have the
// most safe moves left, which makes them the slowest to search.
class Extent {
 public:
  // For each number of inner edges, one more than the most border edges; or 0, for no position.
  using BorderLimits = std::array<uint8_t, 32>;

  // The positions with at most `drawn_edges` edges drawn. The grid must have fewer inner edges than
  // BorderLimits has places. Every extent holds at least the empty grid.
  static Extent UpTo(const Grid& grid, int drawn_edges);
  // Nothing if no extent of the grid has these limits.
  static std::optional<Extent> FromBorderLimits(const Grid& grid, const BorderLimits& limits);

  // Adds the positions with at most these numbers of edges drawn.
  void Add(int inner_edges, int border_edges);

  const BorderLimits& limits() const { return limits_; }
  bool Holds(int inner_edges, int border_edges) const {
    return border_edges < limits_[inner_edges];
  }
  // Bit 0 of `drawn` is edge 0.
  bool Holds(uint64_t drawn) const;
  // Every position with at most this many edges drawn is held.
  int MaxDrawnEdges() const;

  bool operator==(const Extent&) const = default;

 private:
  explicit Extent(const Grid& grid);

  uint64_t border_ = 0;
  int border_count_;
  int inner_count_;
  BorderLimits limits_{};
};

}  // namespace pegbox::boxes

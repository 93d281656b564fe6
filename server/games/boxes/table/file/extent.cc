#include "server/games/boxes/table/file/extent.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace pegbox::boxes {

Extent::Extent(const Grid& grid)
    : border_count_(2 * (grid.rows() + grid.columns())),
      inner_count_(grid.edge_count() - border_count_) {
  assert(grid.edge_count() <= 64 && inner_count_ < static_cast<int>(limits_.size()));
  for (const Edge edge : grid.edges()) {
    if (grid.BoxesOf(edge)[1] == Box::kOutside) border_ |= uint64_t{1} << Index(edge);
  }
  Add(0, 0);
}

Extent Extent::UpTo(const Grid& grid, int drawn_edges) {
  Extent extent(grid);
  for (int inner = 0; inner <= drawn_edges; ++inner) extent.Add(inner, drawn_edges - inner);
  return extent;
}

std::optional<Extent> Extent::FromBorderLimits(const Grid& grid, const BorderLimits& limits) {
  Extent extent(grid);
  for (int inner = 0; inner <= extent.inner_count_; ++inner) {
    if (limits[inner] > 0) extent.Add(inner, limits[inner] - 1);
  }
  return extent.limits_ == limits ? std::optional(extent) : std::nullopt;
}

void Extent::Add(int inner_edges, int border_edges) {
  assert(inner_edges >= 0 && border_edges >= 0);
  const auto limit = static_cast<uint8_t>(std::min(border_edges, border_count_) + 1);
  for (int inner = 0; inner <= std::min(inner_edges, inner_count_); ++inner) {
    limits_[inner] = std::max(limits_[inner], limit);
  }
}

bool Extent::Holds(uint64_t drawn) const {
  return Holds(std::popcount(drawn & ~border_), std::popcount(drawn & border_));
}

int Extent::MaxDrawnEdges() const {
  int most = inner_count_ + border_count_;
  for (int inner = 0; inner <= inner_count_; ++inner) {
    if (limits_[inner] <= border_count_) most = std::min(most, inner + limits_[inner] - 1);
  }
  return most;
}

}  // namespace pegbox::boxes

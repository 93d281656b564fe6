#include "server/games/boxes/search/graph.h"

#include <algorithm>
#include <cassert>

#include "server/games/boxes/search/move_order.h"

namespace pegbox::boxes {

Graph::Graph(const Grid& grid, const EdgeSet& edges) : grid_(grid), edges_(edges) {
  assert(edges.size() <= kMaxEdges);
  const std::vector<Edge> ordered = InSearchOrder(grid, edges);
  // Twins are edges that join the same two boxes, the outside included, and so are interchangeable.
  // Each adds the bit of the first of its twins to an image. A run of n twins has n bits of its
  // own, so their sum cannot carry into another edge's.
  std::array<uint64_t, boxes::kMaxEdges> weight_of{};
  for (size_t i = 0; i < ordered.size(); ++i) {
    const Bits bit = Bits{1} << i;
    bit_of_[Index(ordered[i])] = bit;
    boxes_of_[i] = grid.BoxesOf(ordered[i]);
    for (const Box box : boxes_of_[i])
      (box == Box::kOutside ? border_ : sides_of_[Index(box)]) |= bit;
    const bool is_twin = i > 0 && boxes_of_[i] == boxes_of_[i - 1];
    twins_of_previous_ |= is_twin ? bit : 0;
    weight_of[Index(ordered[i])] = is_twin ? weight_of[Index(ordered[i - 1])] : bit;
  }

  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    const bool applies = symmetry < SymmetryCount(grid) &&
                         std::all_of(ordered.begin(), ordered.end(), [&](Edge edge) {
                           return edges.Contains(Image(grid, symmetry, edge));
                         });
    for (size_t i = 0; i < ordered.size(); ++i) {
      const Edge image = applies ? Image(grid, symmetry, ordered[i]) : ordered[i];
      images_[i].under[symmetry] = weight_of[Index(image)];
    }
  }
}

Bits Graph::BitsOf(const EdgeSet& edges) const {
  assert(Includes(edges));
  Bits bits = 0;
  for (const Edge edge : edges) bits |= bit_of_[Index(edge)];
  return bits;
}

int Graph::BoxesBeside(Bits edges) const {
  return static_cast<int>(std::count_if(sides_of_.begin(), sides_of_.begin() + grid_.box_count(),
                                        [&](Bits sides) { return (sides & edges) != 0; }));
}

}  // namespace pegbox::boxes

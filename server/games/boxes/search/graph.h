// Edges of a grid as the bits of a word, in search order, with the boxes that they join.
//
// Where there are over 64, one bit stands for a whole link. The classic rule's search removes only
// whole links, so it sees such a bit as an edge that holds some boxes.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/transpositions/keys.h"

namespace pegbox::boxes {

// A set of a Graph's edges.
using Bits = uint64_t;

constexpr Bits WithoutLowest(Bits bits) { return bits & (bits - 1); }
constexpr Bits Lowest(Bits bits) { return bits & -bits; }
// `bits` is not 0, which std::countr_zero would test for on the baseline x86-64.
constexpr int NumberOfLowest(Bits bits) {
  assert(bits != 0);
  return __builtin_ctzll(bits);
}
constexpr bool HasOne(Bits bits) { return (bits ^ (bits - 1)) > bits - 1; }
constexpr bool HasTwo(Bits bits) { return HasOne(WithoutLowest(bits)); }
// `bits` or none, without a branch.
constexpr Bits Where(bool condition, Bits bits) { return bits & -static_cast<Bits>(condition); }

// Inline, where std::popcount is a library call on the baseline x86-64.
constexpr int Count(Bits bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// The strings-and-coins graph of some edges of a grid. A parameter `Bits edge` must have exactly
// one bit set.
class Graph {
 public:
  static constexpr int kMaxEdges = 64;

  // If there are over kMaxEdges `edges`, they must be the `linked` of a ReducedGraph that has at
  // most kMaxEdges links.
  Graph(const Grid& grid, const EdgeSet& edges);

  // The graph of all the edges of a grid that has at most kMaxEdges. One for each size, never
  // freed.
  static const Graph& OfWhole(const Grid& grid);

  const Grid& grid() const { return grid_; }
  int edge_count() const { return edge_count_; }
  bool Includes(const EdgeSet& edges) const { return edges.Without(edges_).empty(); }
  Bits BitsOf(const EdgeSet& edges) const;
  // The reverse.
  EdgeSet EdgesOf(Bits bits) const;
  // The position in which only these are undrawn.
  Position PositionOf(Bits undrawn, Rules rules) const {
    return {grid_, rules, grid_.edges().Without(EdgesOf(undrawn))};
  }
  // How many boxes have a side among `edges`, or lie within one.
  int BoxesBeside(Bits edges) const;
  int BoxesWithin(Bits edge) const { return boxes_within_[NumberOfLowest(edge)]; }
  // The edges that have boxes within them.
  Bits chains() const { return chains_; }

  // Empty for Box::kOutside.
  Bits SidesOf(Box box) const { return sides_of_[Index(box)]; }
  const std::array<Box, 2>& BoxesOf(Bits edge) const { return boxes_of_[NumberOfLowest(edge)]; }
  Box Across(Bits edge, Box from) const {
    return static_cast<Box>(Index(BoxesOf(edge)[0]) ^ Index(BoxesOf(edge)[1]) ^ Index(from));
  }

  Bits border() const { return border_; }

  // Keeps one edge of each group of twins: interchangeable edges, such as a corner box's outer two.
  Bits WithoutTwins(Bits edges) const { return edges & ~(edges << 1 & twins_of_previous_); }

  const Images& ImagesOfEdge(Bits edge) const { return images_[NumberOfLowest(edge)]; }
  Images ImagesOf(Bits edges) const {
    Images images{};
    for (; edges != 0; edges = WithoutLowest(edges)) images += ImagesOfEdge(Lowest(edges));
    return images;
  }

 private:
  void FindImages(bool with_symmetries, const std::vector<Edge>& first_edges);

  Grid grid_;
  EdgeSet edges_;
  int edge_count_ = 0;
  std::array<Bits, boxes::kMaxEdges> bit_of_{};
  std::array<EdgeSet, kMaxEdges> edges_of_{};
  std::array<Bits, kMaxBoxes + 1> sides_of_{};
  std::array<std::array<Box, 2>, kMaxEdges> boxes_of_{};
  std::array<uint8_t, kMaxEdges> boxes_within_{};
  Bits chains_ = 0;
  Bits border_ = 0;
  Bits twins_of_previous_ = 0;
  std::array<Images, kMaxEdges> images_{};
};

}  // namespace pegbox::boxes

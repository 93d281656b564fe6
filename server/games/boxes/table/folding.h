// Folding: the indexing of a grid's positions, reduced by symmetry, as rows of margins. Tables and
// table files share this scheme.
//
// The edges fall into four sets, each of which every symmetry maps onto itself. On 4x4:
//
//   + c + b + b + c +    c  corner edges. The two of a corner box are interchangeable, so only
//   c   i   i   i   c       their count matters: four base-3 digits, which choose a row's block.
//   + i + i + i + i +
//   b   i   L   i   b    L  lane edges: four inner edges, which choose the lane in the block.
//   + i + L + L + i +
//   b   i   L   i   b    b  the other edges of the border: the bits of the border key.
//   + i + i + i + i +
//   c   i   i   i   c    i  the other inner edges: the bits of the inner key.
//   + c + b + b + c +
//
// The two keys choose the row. Only canonical inner keys, the least of their images, have rows. Any
// other position is first mapped by a symmetry that makes its inner key canonical. The border key
// does not affect that choice, so a move on the border never needs a symmetry.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/games/boxes/rules/grid.h"
#include "server/games/boxes/rules/symmetry.h"
#include "server/games/boxes/table/bit_sums.h"
#include "server/games/boxes/table/lane_moves.h"

namespace pegbox::boxes {

inline constexpr int kLaneEdges = 4;
// Top left, top right, bottom left, bottom right.
inline constexpr int kCorners = 4;
inline constexpr std::array<int, kCorners> kCornerStride = {1, 3, 9, 27};
inline constexpr int kCornerBlocks = 81;
// Three blocks of padding make a row a whole number of cache lines.
inline constexpr int kRowBlocks = 84;
inline constexpr size_t kRowBytes = size_t{kRowBlocks} * kBlockLanes;

// How many of a corner's two outer edges are drawn in the positions of a block.
constexpr int CornerCount(int block, int corner) { return block / kCornerStride[corner] % 3; }

// Immutable, and so safe to share between threads.
class Folding {
 public:
  // Up to 3x6. The next grid would need terabytes for one level.
  static constexpr int kMaxGridEdges = 45;

  // A position's four parts.
  struct Parts {
    uint32_t inner;
    uint32_t border;
    int block;
    int lane;
  };

  // What a symmetry does to a row: the block and the lane that each one lands on.
  struct View {
    std::array<uint8_t, kCornerBlocks> blocks;
    Lanes lanes;
  };

  // The canonical form of an inner key.
  struct LeastImage {
    uint32_t inner;
    int symmetry;  // The first symmetry that gives `inner`.
  };

  // Whether the grid has four corner boxes, and four inner edges that touch none of them. Every
  // grid does, except 2x2, 2x3 and those one box wide.
  static bool HasRoom(const Grid& grid);
  static Box CornerBox(const Grid& grid, int corner) { return Image(grid, corner, Box{0}); }

  // The grid has room, and at most kMaxGridEdges edges.
  explicit Folding(const Grid& grid);

  const Grid& grid() const { return grid_; }
  // In each of these, edge i is bit i.
  std::span<const Edge> inner_edges() const { return inner_edges_; }
  std::span<const Edge> border_edges() const { return border_edges_; }
  std::span<const Edge> lane_edges() const { return lane_edges_; }
  int inner_bits() const { return static_cast<int>(inner_edges_.size()); }
  int border_bits() const { return static_cast<int>(border_edges_.size()); }

  // Bit 0 of `drawn` is edge 0.
  Parts Split(uint64_t drawn) const {
    const uint64_t sum = parts_(drawn);
    return {static_cast<uint32_t>(sum >> kInnerShift), static_cast<uint32_t>(sum) >> kBorderShift,
            static_cast<int>(sum >> kBlockShift & 127), static_cast<int>(sum % kBlockLanes)};
  }

  const View& view(int symmetry) const { return views_[symmetry]; }
  LeastImage Least(uint32_t inner) const;

  // The inner keys with this many edges that have rows, in increasing order, and how many they are.
  // The count takes no time, and the list up to milliseconds.
  std::vector<uint32_t> ListInnerKeys(int edges) const;
  size_t InnerKeyCount(int edges) const { return inner_key_counts_[edges]; }

  // The border keys with this many edges, in increasing order.
  std::span<const uint16_t> BorderKeys(int edges) const { return border_keys_[edges]; }
  // The index in BorderKeys() of a border key's image under `symmetry`.
  uint32_t BorderRank(int symmetry, uint32_t border) const {
    return border_ranks_[symmetry << border_bits() | border];
  }

 private:
  // Where parts_ puts each part. The lane has the lowest bits.
  static constexpr int kBlockShift = kLaneEdges;
  static constexpr int kBorderShift = 16;
  static constexpr int kInnerShift = 32;

  void SortEdges();
  void RankBorderKeys();

  Grid grid_;
  std::vector<Edge> inner_edges_;
  std::vector<Edge> border_edges_;
  std::vector<Edge> lane_edges_;
  BitSums<uint64_t> parts_;
  std::vector<BitSums<uint32_t>> inner_images_;  // For each symmetry.
  std::array<View, kMaxSymmetries> views_{};
  std::vector<size_t> inner_key_counts_;
  std::vector<std::vector<uint16_t>> border_keys_;
  std::vector<uint16_t> border_ranks_;
};

}  // namespace pegbox::boxes

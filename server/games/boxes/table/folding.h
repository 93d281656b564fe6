// How the positions of a grid of at least 2x2 fold into the rows and lanes of a table.
//
// The two outer edges of a corner box are interchangeable, so only their count matters: four
// base-3 digits, which make a row's 81 lanes. The other edges are the bits of a key, and the keys
// that a symmetry exchanges share one row.
//
//   corner 0 +--+--+--+ corner 1        lane = count[0] + 3 count[3]     within a block
//            |        |                      + 9 (count[1] + 3 count[2])  which block
//   corner 2 +--+--+--+ corner 3
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/base/pages.h"
#include "server/base/worker.h"
#include "server/games/boxes/rules/grid.h"
#include "server/games/boxes/rules/symmetry.h"

namespace pegbox::boxes {

inline constexpr int kCorners = 4;
inline constexpr int kFoldedRowLanes = 81;
inline constexpr std::array<int, kCorners> kCornerStride = {1, 9, 27, 3};

constexpr int CornerCount(int lane, int corner) { return lane / kCornerStride[corner] % 3; }

// The corner that this one lands on, under the symmetry.
constexpr int CornerImage(int symmetry, int corner) {
  const int mirrored = corner ^ (symmetry & 3);
  return (symmetry & 4) == 0 ? mirrored : mirrored >> 1 | (mirrored & 1) << 1;
}

// The lane that each lane lands on, under each symmetry.
inline constexpr auto kLaneImage = [] {
  std::array<std::array<uint8_t, kFoldedRowLanes>, kMaxSymmetries> images{};
  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    for (int lane = 0; lane < kFoldedRowLanes; ++lane) {
      int image = 0;
      for (int corner = 0; corner < kCorners; ++corner) {
        image += CornerCount(lane, corner) * kCornerStride[CornerImage(symmetry, corner)];
      }
      images[symmetry][lane] = static_cast<uint8_t>(image);
    }
  }
  return images;
}();

class Folding {
 public:
  // A key's row holds the positions with that key, as seen under `symmetry`.
  struct Place {
    uint32_t row : 29;
    uint32_t symmetry : 3;
  };

  // Beyond this, rows cannot be numbered in a Place.
  static constexpr int kMaxKeyBits = 30;

  static int KeyBits(const Grid& grid) { return grid.edge_count() - 2 * kCorners; }
  static size_t RowCount(const Grid& grid);
  static size_t BytesFor(const Grid& grid);

  Folding(const Grid& grid, Worker& worker);

  // Edge i is bit i of a key.
  std::span<const Edge> key_edges() const { return key_edges_; }
  static Box CornerBox(const Grid& grid, int corner);

  // Rows are in order of how many edges their keys have. This is the first with `edges` or more.
  uint32_t FirstRowWith(int edges) const { return first_row_with_[edges]; }
  uint32_t KeyOfRow(uint32_t row) const { return keys_.As<uint32_t>()[row]; }
  const Place& PlaceOfKey(uint32_t key) const { return places_.As<Place>()[key]; }

  // A position's offset in a table of 81-byte rows.
  size_t OffsetOf(uint64_t drawn) const;

 private:
  void NumberRows(const Grid& grid, Worker& worker);

  std::vector<Edge> key_edges_;
  // For each byte of a mask of drawn edges, its share of key << 8 | lane.
  std::vector<std::array<uint64_t, 256>> key_and_lane_of_byte_;
  std::vector<uint32_t> first_row_with_;
  Pages keys_;
  Pages places_;
};

}  // namespace pegbox::boxes

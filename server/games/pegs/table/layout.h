// Where each board sits in a table, and an order in which to fill it.
//
// A board's index is its mask with the bits rearranged. The low bits are the lane cells; boards
// that differ only there lie side by side, as one row of a few vectors:
//
//        L . L
//       . . . .           index = [ 13 other cells: the row ][ 6 lane cells ]
//      L . . . L
//       . . . .
//        L . L
//
// No jump goes over a lane cell, so one jump takes all the boards of a row to one other row. Each
// row has a level, and every jump leads to a lower one. Rows are stored in blocks, each sorted by
// level, so that filling a level reads and writes memory in order.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "server/games/pegs/rules/bit_map.h"
#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {

// The rows of one level in one block, in the order in which they are stored.
struct Run {
  uint64_t first_row_of_block;
  std::span<const uint32_t> rows_in_block;
};

class Layout {
 public:
  static constexpr size_t kBlockBits = 14;

  // Takes at least one lane cell, and at most `max_lane_bits`.
  Layout(const Shape& shape, int max_lane_bits);
  // With lane cells that CanOrder() accepts. A jump over one of them must lie wholly among them,
  // and so stays in its row.
  Layout(const Shape& shape, Board lanes);
  // Whether, with these lane cells, the rows can be given levels that every jump between rows
  // lowers.
  static bool CanOrder(const Shape& shape, Board lanes);

  int lane_bits() const { return lane_bits_; }
  uint64_t IndexOf(uint64_t mask) const { return index_(mask); }

  // How many rows are stored before this one.
  uint64_t PlaceOfRow(uint64_t row) const { return row ^ moves_[row % kBlockRows]; }
  // How many boards are stored before this one.
  uint64_t PlaceOf(Board board) const {
    const uint64_t index = index_(board.pegs);
    return index ^ uint64_t { moves_[(index >> lane_bits_) % kBlockRows] } << lane_bits_;
  }

  // Calls `visit` with the runs of each level, from the lowest up.
  void ForEachLevel(const std::function<void(std::span<const Run>)>& visit) const;

 private:
  static constexpr size_t kBlockRows = size_t{1} << kBlockBits;

  std::span<const int> HeightsInBlock() const;

  int lane_bits_ = 0;
  ShortBitMap index_;
  // One for each bit of a row. A row's level is the sum of these over its pegs.
  std::vector<int> heights_;
  // For each row of a block, the bits in which its place there differs from its number.
  std::array<uint16_t, kBlockRows> moves_{};
};

}  // namespace pegbox::pegs

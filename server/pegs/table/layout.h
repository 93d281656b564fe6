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
// No jump goes over a lane cell, so one jump takes all the boards of a row to one other row.
#pragma once

#include <cstdint>
#include <vector>

#include "pegs/bit_map.h"
#include "pegs/shape.h"

namespace pegbox::pegs {

struct Layout {
  // Takes at least one lane cell, and at most `max_lane_bits`.
  static Layout Of(const Shape& shape, int max_lane_bits);

  int lane_bits;
  // A board's index.
  BitMap index;
  // One for each bit of a row's number. A row's level is the sum of these over its pegs, and every
  // jump leads to a row of a lower level.
  std::vector<int> heights;
};

}  // namespace pegbox::pegs

// Which boards share a row of a WinTable, and which bit each has there.
//
// The lane cells lie along the shape's edge, where a jump over one of them lies wholly among them.
// A board that can be won has the goal's class, so up to four cells are determined by ("follow
// from") all the others, and need no bit of the index. On the English board that leaves 2^20 rows
// of 2^9 bits:
//
//        F F L
//        . . .
//    L . . . . . L        L  a lane cell, which picks the bit
//    F . . . . . L        .  a cell that picks the row
//    L . . . . . L        F  a cell that follows
//        . . F
//        L L L
#pragma once

#include <cstdint>

#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {

struct WinLanes {
  static constexpr int kMaxBits = 9;

  explicit WinLanes(const Shape& shape);

  // Every lane cell.
  Board all;
  // The lane cells that do not follow, and so pick the bit. There are at most kMaxBits.
  Board free;
  // Whether the last of the other cells follows too.
  bool last_row_cell_follows = false;
  // The table has 2 to this power rows.
  int row_bits = 0;
};

}  // namespace pegbox::pegs

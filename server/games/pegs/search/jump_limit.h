// How many jumps a game can still have: the parity argument.
//
// Colour the cells in threes, so that any three in a line differ, and read the colours as the
// two-bit numbers 1, 2 and 3. A jump flips three cells whose colours XOR to 0, so it keeps the XOR
// of the colours under the pegs: the board's class. The square lattice has two such colourings.
//
//   1 2 3 1    1 2 3 1       1 3 2 1
//   2 3 1 2    3 1 2 3        2 1 3
//   3 1 2 3    2 3 1 2       1 3 2 1
//
// So the pegs that are neither jumped nor part of the goal must make up the difference between the
// board's class and the goal's, and every other peg pays for one jump.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

class JumpLimit {
 public:
  explicit JumpLimit(const Game& game);

  // Whether every way to the goal has exactly MostJumps() jumps.
  bool is_exact() const { return is_exact_; }

  int ClassOf(Cell cell) const { return classes_[Index(cell)]; }
  int ClassOf(Board board) const;

  // Negative when the goal cannot be reached.
  int MostJumps(int pegs, int board_class) const {
    return std::max(pegs - unjumped_[board_class], least_);
  }

 private:
  static constexpr int kClasses = 16;

  bool is_exact_;
  int least_;
  std::array<uint8_t, kMaxCells> classes_{};
  // The fewest pegs that a board of each class keeps from being jumped, the goal's included.
  std::array<int, kClasses> unjumped_{};
};

}  // namespace pegbox::pegs

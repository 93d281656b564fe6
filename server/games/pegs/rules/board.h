// Cells, the pegs on them, and moves.
#pragma once

#include <bit>
#include <cstdint>

namespace pegbox::pegs {

inline constexpr int kMaxCells = 40;
// No cell starts more than six.
inline constexpr int kMaxJumps = 6 * kMaxCells;

// A cell's place in reading order, from 0. Users count from 1: see Number().
enum class Cell : uint8_t { kNone = kMaxCells };

constexpr int Index(Cell cell) { return static_cast<int>(cell); }
constexpr int Number(Cell cell) { return Index(cell) + 1; }
constexpr uint64_t Bit(Cell cell) { return uint64_t{1} << Index(cell); }
// The first cell of a mask that is not 0.
constexpr Cell FirstCell(uint64_t mask) { return static_cast<Cell>(std::countr_zero(mask)); }

// A jump, or the removal of the peg on `from`.
struct Move {
  Cell from;
  Cell over = Cell::kNone;
  Cell to = Cell::kNone;

  constexpr bool is_removal() const { return over == Cell::kNone; }
  // The cells that the move empties, and the one that it fills, as masks.
  constexpr uint64_t emptied() const { return is_removal() ? Bit(from) : Bit(from) | Bit(over); }
  constexpr uint64_t filled() const { return is_removal() ? 0 : Bit(to); }

  bool operator==(const Move&) const = default;
};

// The cells that hold a peg. A Shape makes boards from users' input.
struct Board {
  uint64_t pegs = 0;  // Bit 0 is the first cell.

  constexpr bool Has(Cell cell) const { return (pegs & Bit(cell)) != 0; }
  constexpr int peg_count() const { return std::popcount(pegs); }

  // Whether the cells that the move empties hold pegs, and the one that it fills does not.
  constexpr bool Allows(Move move) const {
    return (pegs & (move.emptied() | move.filled())) == move.emptied();
  }
  constexpr Board After(Move move) const { return {(pegs & ~move.emptied()) | move.filled()}; }

  bool operator==(const Board&) const = default;
};

}  // namespace pegbox::pegs

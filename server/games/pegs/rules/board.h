// Cells, the pegs on them, and moves.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace pegbox::pegs {

inline constexpr int kMaxCells = 64;
// At most eight jumps start on any cell.
inline constexpr int kMaxJumps = 8 * kMaxCells;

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

// How many moves these jumps are in the classic puzzle, where a move is a run of jumps by one peg.
constexpr int CountRuns(std::span<const Move> jumps) {
  int runs = 0;
  for (size_t i = 0; i < jumps.size(); ++i)
    runs += i == 0 || jumps[i].from != jumps[i - 1].to ? 1 : 0;
  return runs;
}

// The cells that hold a peg. A Shape makes boards from users' input.
struct Board {
  uint64_t pegs = 0;  // Bit 0 is the first cell.

  // For `for (const Cell cell : board)`, which visits the pegs in reading order.
  struct Iterator {
    uint64_t rest;

    constexpr Cell operator*() const { return FirstCell(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {pegs}; }
  static constexpr Iterator end() { return {0}; }

  constexpr bool Has(Cell cell) const { return (pegs & Bit(cell)) != 0; }
  constexpr int peg_count() const { return std::popcount(pegs); }

  // Whether the cells that the move empties hold pegs, and the one that it fills does not.
  constexpr bool Allows(Move move) const {
    return (pegs & (move.emptied() | move.filled())) == move.emptied();
  }
  constexpr Board After(Move move) const { return {(pegs & ~move.emptied()) | move.filled()}; }
  // Undoes a jump. The result is a real predecessor only if it Allows() the jump.
  constexpr Board Before(Move jump) const { return {pegs ^ jump.emptied() ^ jump.filled()}; }

  bool operator==(const Board&) const = default;
};

// A multiplicative hash, whose high bits depend on every cell.
constexpr uint64_t Hash(Board board) {
  return (board.pegs ^ board.pegs >> 32) * 0x9e3779b97f4a7c15;
}

}  // namespace pegbox::pegs

// What is proven of a margin.
#pragma once

#include <algorithm>
#include <span>

namespace pegbox::boxes {

// Proven: lower <= margin <= upper. All three have the parity of the open boxes.
struct Bounds {
  int lower;
  int upper;

  // Of a position, from those of all its moves.
  static Bounds OfBest(std::span<const Bounds> moves) {
    return {std::ranges::max(moves, {}, &Bounds::lower).lower,
            std::ranges::max(moves, {}, &Bounds::upper).upper};
  }

  bool IsValid() const { return lower <= upper && (upper - lower) % 2 == 0; }
  bool IsExact() const { return lower == upper; }

  // Whether they decide the question "is the margin at least `target`?", either way.
  bool Decides(int target) const { return lower >= target || upper < target; }
  // Whether they decide who wins, for a mover who leads by `lead` in the boxes already won.
  bool DecidesWinner(int lead) const { return Decides(1 - lead) && Decides(-lead); }

  // The intersection of the two ranges.
  Bounds With(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
};

}  // namespace pegbox::boxes

// What is proven of a margin.
#pragma once

#include <algorithm>

namespace pegbox::boxes {

// Proven: lower <= margin <= upper. All three have the parity of the open boxes.
struct Bounds {
  int lower;
  int upper;

  bool IsValid() const { return lower <= upper && (upper - lower) % 2 == 0; }
  bool IsExact() const { return lower == upper; }

  // Whether they decide the question "is the margin at least `target`?", either way.
  bool Decides(int target) const { return lower >= target || upper < target; }

  // The intersection of the two ranges.
  Bounds With(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
};

}  // namespace pegbox::boxes

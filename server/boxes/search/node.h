// What the rules and the alpha-beta search tell each other.
#pragma once

#include <algorithm>

#include "boxes/grid.h"

namespace pegbox::boxes {

// Proven: lower <= margin <= upper. All three have the parity of the open boxes.
struct Bounds {
  int lower;
  int upper;

  // Whether they show if the margin reaches `target`.
  bool Show(int target) const { return lower >= target || upper < target; }
};

// How a move's margin follows from the margin v of the node that it leads to.
//
// With no fee it is points - v. A fee is what the opponent may pay to make the mover play on from
// that node instead: the last two boxes of a chain, or the last four of a loop. Then it is the
// lesser of points - v and points + 2 fee + v, which is never above points + fee.
struct Payoff {
  int points;  // The boxes won, or less than zero for the boxes given.
  int fee;

  // For a move with a fee, wherever it leads. `parity` is any number with that of its margin.
  Bounds AtBest(int parity) const {
    return {-kMaxBoxes, points + fee - ((points + fee + parity) & 1)};
  }

  Bounds Apply(Bounds v) const {
    if (fee == 0) return {points - v.upper, points - v.lower};
    return {points + std::min(-v.upper, 2 * fee + v.lower),
            points + std::min({-v.lower, 2 * fee + v.upper, fee - (v.lower & 1)})};
  }
};

// A rule is a Node type with these members:
//
//   static constexpr int kStages;   moves come in stages, the likeliest first
//   Bounds KnownBounds() const;     without search; they meet at the end of a game
//   Key KeyIn(Context) const;
//   int Breadth() const;            about how many moves it has: a measure of the work below it
//   void ForEachMove(graph, stage, visit) const;
//
// ForEachMove calls visit(payoff, make) for each move of the stage until that returns false, where
// make(copy) plays the move on a copy of the node. It may leave out a move that is no better than
// another.

}  // namespace pegbox::boxes

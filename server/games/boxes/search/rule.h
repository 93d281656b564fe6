// The interface between AlphaBeta and the two rules, ClassicRule and AlternatingRule.
#pragma once

#include <algorithm>
#include <cstdint>

#include "server/games/boxes/rules/grid.h"
#include "server/games/boxes/search/bounds.h"
#include "server/games/boxes/search/transpositions/keys.h"

namespace pegbox::boxes {

// How a move's margin follows from the margin v of the node that it leads to.
//
// With no fee the margin is points - v. A fee is what the opponent may hand back by a double-deal,
// to make the mover play on from that node instead: the last two boxes of a chain, or the last four
// of a loop. Then the margin is the lesser of points - v and points + 2 fee + v, which is never
// above points + fee.
struct Payoff {
  int points;  // The boxes won, or less than zero for the boxes given.
  int fee;

  bool operator==(const Payoff&) const = default;

  // Bounds on the margin of a move with a fee that hold whatever node it leads to. `parity` is any
  // number that is odd exactly when the margin is.
  Bounds AtBest(int parity) const {
    return {-kMaxBoxes, points + fee - ((points + fee + parity) & 1)};
  }

  // Bounds on the move's margin, from bounds `v` on the margin of the node that it leads to.
  [[gnu::always_inline]] Bounds Apply(Bounds v) const {
    if (fee == 0) return {points - v.upper, points - v.lower};
    return {points + std::min(-v.upper, 2 * fee + v.lower),
            points + std::min({-v.lower, 2 * fee + v.upper, fee - (v.lower & 1)})};
  }
};

// A node's transposition key, and the bounds known on its margin. The bounds meet at the end of a
// game.
struct KeyedBounds {
  Key key;
  Bounds bounds;
};

// Identifies a move. Each rule has its own numbering. If a MoveId is legal both before and after
// another move, with the same payoff and no fee in either, the two can be played in either order.
using MoveId = uint8_t;

// A rule serves one thread, and is a class with these members:
//
//   Rule(graph, context)
//   Node                            its Breadth() is about how many moves it has, and its
//                                   Difficulty() grows by about 3 when its proof doubles
//   kBreadthWorthOrdering           from here OrderByOpenReplies() saves more than it costs
//   Root(reduced_graph)             the root node
//   PositionOf(node)                the node as a ReducedPosition
//   kTakesAdvice                    whether it has ChanceOf(advice, move_id): see MoveAdvisor
//   ForEachLikelyMove(node, visit)  these two call visit(move_id, payoff) for each move, and may
//   ForEachOtherMove(node, visit)   leave out one that is no better than another
//   After(node, move_id)            the child; valid until a new move from `node` or an ancestor
//   Describe(node, keyed)           sets the node's key and its static bounds
//   Ceiling(node)                   an upper bound that costs more to find than Describe() spends
//   DescribeChild(node, move_id, keyed)   Describe() of the child, mostly without making it

}  // namespace pegbox::boxes

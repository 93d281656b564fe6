// What an edge does to the drawing. A kind is the same under both rules, and says nothing of
// whether the move is good.
#pragma once

#include <vector>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// The first kind that fits applies.
enum class MoveKind {
  kCapture,  // Wins a box.
  // Hands over the last two boxes of an opened chain, or the last four of a loop, whatever else is
  // on offer. A chain that was opened at both ends is drawn as an opened loop is, and counts as
  // one. The edge is the one marked *:
  //
  //   +---+---+     +---+---+---+---+
  //   |       *     |       *       |
  //   +---+---+     +---+---+---+---+
  kDoubleDeal,
  kIgnoresBox,      // In any other way leaves a box that was already on offer.
  kSafe,            // Offers no box.
  kShortSacrifice,  // Lets the opponent take one box, or two in a row.
  kOpensLoop,       // Is an edge of a loop.
  kOpensChain,      // Lets the opponent take three or more boxes in any other way.
};

// `move` is undrawn.
MoveKind KindOf(const Position& position, Edge move);

// The kind of each undrawn edge, lowest number first. Quicker than asking for each.
std::vector<MoveKind> KindsOf(const Position& position);

// How many undrawn edges neither win nor offer a box. While a box is on offer, they are counted
// although their kind is kIgnoresBox.
int SafeEdgeCount(const Position& position);

}  // namespace pegbox::boxes

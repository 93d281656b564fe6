#include "server/games/boxes/rules/move_kind.h"

#include <cassert>

#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::boxes {
namespace {

// Whether `box` has two sides drawn, and its undrawn side other than `move` would win a box.
bool LeadsToBoxOnOffer(const Position& position, Box box, Edge move) {
  if (box == Box::kOutside || position.SidesDrawn(box) != 2) return false;
  for (const Edge side : position.grid.SidesOf(box)) {
    if (side != move && !position.drawn.Contains(side)) return position.BoxesWonBy(side) > 0;
  }
  return false;
}

// A double-deal offers boxes only as halves of pairs that one edge then wins.
bool IsDoubleDeal(const Position& position, Edge move) {
  int pairs = 0;
  for (const Box box : position.grid.BoxesOf(move)) {
    pairs += LeadsToBoxOnOffer(position, box, move) ? 1 : 0;
  }
  return pairs > 0 && pairs == position.BoxesOfferedBy(move);
}

// The kind of an edge that wins nothing, when nothing is on offer.
MoveKind KindOfQuietMove(const Position& position, Edge move) {
  const int offered = position.BoxesOfferedBy(move);
  if (offered == 0) return MoveKind::kSafe;
  Position rest = position.After(move);
  const int given = TakeBoxesBeside(rest, move);
  if (given <= 2) return MoveKind::kShortSacrifice;
  // A loop has as many edges as boxes, which rules out most chains without a walk along them.
  const bool may_be_loop = offered == 2 && position.UndrawnCount() - rest.UndrawnCount() == given;
  return may_be_loop && PartOf(position, position.grid.BoxesOf(move)[0]).kind == PartKind::kLoop
             ? MoveKind::kOpensLoop
             : MoveKind::kOpensChain;
}

MoveKind KindGiven(const Position& position, Edge move, bool box_on_offer) {
  assert(!position.drawn.Contains(move));
  if (!box_on_offer) return KindOfQuietMove(position, move);
  if (position.BoxesWonBy(move) > 0) return MoveKind::kCapture;
  return IsDoubleDeal(position, move) ? MoveKind::kDoubleDeal : MoveKind::kIgnoresBox;
}

}  // namespace

MoveKind KindOf(const Position& position, Edge move) {
  return KindGiven(position, move, HasBoxOnOffer(position));
}

std::vector<MoveKind> KindsOf(const Position& position) {
  const bool box_on_offer = HasBoxOnOffer(position);
  std::vector<MoveKind> kinds;
  kinds.reserve(position.UndrawnCount());
  for (const Edge move : position.Undrawn()) {
    kinds.push_back(KindGiven(position, move, box_on_offer));
  }
  return kinds;
}

int SafeEdgeCount(const Position& position) {
  EdgeSet unsafe;
  for (int index = 0; index < position.grid.box_count(); ++index) {
    const auto box = static_cast<Box>(index);
    if (position.SidesDrawn(box) < 2) continue;
    for (const Edge side : position.grid.SidesOf(box)) unsafe.Add(side);
  }
  return position.Undrawn().Without(unsafe).size();
}

}  // namespace pegbox::boxes

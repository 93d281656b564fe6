#include "server/games/boxes/rules/captures.h"

namespace pegbox::boxes {
namespace {

// Takes `box` if it is on offer, and every box that this leads to.
int TakeFrom(Position& position, Box box) {
  if (box == Box::kOutside || position.SidesDrawn(box) != 3) return 0;
  int taken = 0;
  for (const Edge side : position.grid.SidesOf(box)) {
    if (position.drawn.Contains(side)) continue;
    taken += position.BoxesWonBy(side);
    position.drawn.Add(side);
    taken += TakeBoxesBeside(position, side);
  }
  return taken;
}

}  // namespace

bool HasBoxOnOffer(const Position& position) {
  for (int box = 0; box < position.grid.box_count(); ++box) {
    if (position.SidesDrawn(static_cast<Box>(box)) == 3) return true;
  }
  return false;
}

int TakeBoxesBeside(Position& position, Edge drawn_last) {
  int taken = 0;
  for (const Box box : position.grid.BoxesOf(drawn_last)) taken += TakeFrom(position, box);
  return taken;
}

int TakeAllBoxes(Position& position) {
  int taken = 0;
  for (int box = 0; box < position.grid.box_count(); ++box) {
    taken += TakeFrom(position, static_cast<Box>(box));
  }
  return taken;
}

int BoxesGivenBy(const Position& position, Edge move) {
  Position after = position.After(move);
  return TakeBoxesBeside(after, move);
}

}  // namespace pegbox::boxes

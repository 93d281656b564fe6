#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

std::string_view Name(Rules rules) { return rules == Rules::kClassic ? "classic" : "alternating"; }

int Position::SidesDrawn(Box box) const {
  int count = 0;
  for (const Edge side : grid.SidesOf(box)) count += drawn.Contains(side) ? 1 : 0;
  return count;
}

int Position::OpenBoxes() const {
  int count = 0;
  for (int box = 0; box < grid.box_count(); ++box) {
    count += SidesDrawn(static_cast<Box>(box)) < 4 ? 1 : 0;
  }
  return count;
}

int Position::BoxesBeside(Edge edge, int sides_drawn) const {
  int count = 0;
  for (const Box box : grid.BoxesOf(edge)) {
    count += box != Box::kOutside && SidesDrawn(box) == sides_drawn ? 1 : 0;
  }
  return count;
}

}  // namespace pegbox::boxes

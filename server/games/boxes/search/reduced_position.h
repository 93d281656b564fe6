// A node of a search, in the terms of its grid.
#pragma once

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/loose_parts.h"

namespace pegbox::boxes {

// A position without its loose chains and loops, and those. Under the classic rule no box is on
// offer, and under the alternating rule nothing is loose.
struct ReducedPosition {
  Position linked;
  LooseParts loose;
};

}  // namespace pegbox::boxes

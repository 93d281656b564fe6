// Moves chosen the way people choose them, with no search and no promise. Quick on any grid.
#pragma once

#include <random>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// Each adds to the one before.
enum class Insight {
  kOverlooksBoxes,  // Sees a box to take half of the time, and otherwise draws at random.
  kTakesBoxes,      // Always takes one.
  kPlaysSafe,       // Offers no box while it can, and then as few as it can.
  kKeepsControl,    // Leaves the end of a chain or a loop when the other chains are worth more.
};

// The position has an undrawn edge.
Edge MoveByRulesOfThumb(const Position& position, Insight insight, std::mt19937_64& random);

// The position has an edge that neither wins nor offers a box.
Edge SomeSafeEdge(const Position& position, std::mt19937_64& random);

}  // namespace pegbox::boxes

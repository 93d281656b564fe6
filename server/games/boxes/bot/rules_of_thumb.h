// Moves chosen the way people choose them, with no search and no promise. Quick on any grid.
#pragma once

#include <random>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// All of these take a position that has an undrawn edge.

Edge AnyUndrawnEdge(const Position& position, std::mt19937_64& random);

// Whether to leave the end of a chain or a loop to the opponent, when the other chains are worth
// more.
enum class Control { kIgnore, kKeep };

// Takes a box if it can. Otherwise it offers no box while it can, and then as few as it can.
Edge MoveByRulesOfThumb(const Position& position, Control control, std::mt19937_64& random);

// A random edge that neither wins nor offers a box. The position must have one.
Edge SomeSafeEdge(const Position& position, std::mt19937_64& random);

}  // namespace pegbox::boxes

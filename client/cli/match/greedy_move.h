// The casual way to play Dots and Boxes, for sampled positions and as an opponent in matches.
#pragma once

#include <random>

#include "server/games/boxes/rules/position.h"

namespace pegbox::client {

// Returns a random edge that completes a box, or else a random safe edge (one that offers no box),
// or else any random edge. At least one edge must be undrawn. The same `random` gives the same move
// on every machine.
boxes::Edge GreedyMove(const boxes::Position& position, std::mt19937_64& random);

}  // namespace pegbox::client

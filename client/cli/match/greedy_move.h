// The casual way to play Dots and Boxes, for sampled positions and as an opponent in matches.
#pragma once

#include <random>

#include "server/games/boxes/rules/position.h"

namespace pegbox::client {

// Takes a box, or else offers none, or else draws anything, and chooses at random among equals. An
// edge must be undrawn. The same `random` gives the same move on every machine.
boxes::Edge GreedyMove(const boxes::Position& position, std::mt19937_64& random);

}  // namespace pegbox::client

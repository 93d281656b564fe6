// Runs of captures: the boxes that one player can take in a row by moving again after each, as the
// classic rule allows. A box with three sides drawn is "on offer".
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

bool HasBoxOnOffer(const Position& position);

// Takes every box that `drawn_last` leads to, and returns how many that is.
int TakeBoxesBeside(Position& position, Edge drawn_last);

// Takes boxes until none is on offer, and returns how many that is. The order changes nothing.
int TakeAllBoxes(Position& position);

// How many boxes can be taken in a row, starting beside the undrawn edge `move`, once that edge is
// drawn.
int BoxesGivenBy(const Position& position, Edge move);

}  // namespace pegbox::boxes

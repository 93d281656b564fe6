// A reason in a player's words.
#pragma once

#include <string>

#include "server/games/boxes/review/reason.h"

namespace pegbox::boxes {

// One English sentence. It names the best move by its dots, and claims no more than `reason` holds.
std::string Sentence(const Reason& reason);

}  // namespace pegbox::boxes

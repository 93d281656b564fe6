// Which positions the exact calls take.
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

inline constexpr int kMaxUndrawn = 64;
// Past kMaxUndrawn, under the classic rule. It takes in the endgames of 10x10, and keeps out the
// openings of 6x6.
inline constexpr int kMaxLinks = 48;

bool IsWithinExactLimits(const Position& position);

}  // namespace pegbox::boxes

// The size limits on positions for the calls that promise an exact answer.
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

inline constexpr int kMaxUndrawn = 64;
// Under the classic rule, a position with over kMaxUndrawn undrawn edges is still accepted with at
// most this many links (see search/links.h). That admits the endgames of 10x10, but not the
// openings of 6x6.
inline constexpr int kMaxLinks = 48;

bool IsWithinExactLimits(const Position& position);

}  // namespace pegbox::boxes

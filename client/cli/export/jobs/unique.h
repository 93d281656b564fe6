// Drops the positions of an export that repeat an earlier one, or are its mirror image.
#pragma once

#include "client/cli/export/jobs/position_source.h"

namespace pegbox::client {

// Each position takes 16 bytes while they are compared. All of 3x3 fits.
inline constexpr uint64_t kMaxUniquePositions = 20'000'000;

// Keeps the first of each set of positions that are equal under rotation and reflection, so a 2x3
// position can repeat a 3x2 one. Positions under different rules are never equal. Throws an Error
// of kInvalidArgument for more than kMaxUniquePositions.
PositionSource WithoutRepeats(PositionSource source);

}  // namespace pegbox::client

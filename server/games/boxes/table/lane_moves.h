// The scoring rule in the form that the vector kernels apply to many positions at once.
#pragma once

#include <array>
#include <cstdint>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// A block is the unit that every vector target can shuffle freely: sixteen one-byte margins.
inline constexpr int kBlockLanes = 16;
using Lanes = std::array<int8_t, kBlockLanes>;

// Below every margin.
inline constexpr int8_t kNoMove = -128;

// One edge's effect on a row of blocks. In each lane, MarginOfMove() is (after ^ flip) + add,
// because -x is (x ^ -1) + 1.
template <int kBlocks>
struct alignas(kBlocks == 1 ? kBlockLanes : 64) LaneMove {
  std::array<int8_t, kBlocks * kBlockLanes> flip;
  std::array<int8_t, kBlocks * kBlockLanes> add;

  void Allow(int lane, Rules rules, int boxes_won) {
    flip[lane] = KeepsTurn(rules, boxes_won) ? 0 : -1;
    add[lane] = static_cast<int8_t>(boxes_won - flip[lane]);
  }

  // For a lane in which the edge is drawn already. Margins in a table lie within 63 of zero, so
  // the sum is below all of them.
  void Forbid(int lane) {
    flip[lane] = 0;
    add[lane] = kNoMove;
  }
};

}  // namespace pegbox::boxes

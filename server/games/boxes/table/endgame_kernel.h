// The SIMD kernel that fills an Endgame. An index is split as
//
//   | row: the other edges | block: 2 edges | lane: 4 edges |
//
// so a row is one cache line, and all but six edges lead to the same lane of a later row.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "server/games/boxes/table/lane_moves.h"

namespace pegbox::boxes {

inline constexpr int kEndgameLaneBits = 6;
inline constexpr int kEndgameRowLanes = 1 << kEndgameLaneBits;
inline constexpr int kEndgameRowBlocks = kEndgameRowLanes / kBlockLanes;

// The effect of drawing one edge, in any row.
struct EndgameEdge {
  // For the box on each side, the bits that a row must have for this edge to close it.
  std::array<uint32_t, 2> row_needs;
  // Indexed by a two-bit mask of which `row_needs` a row meets.
  std::array<LaneMove<kEndgameRowBlocks>, 4> moves;
};

// Fills rows `end` - 1 down to `begin`. The later rows that they lead to must be finished.
void SolveEndgameRows(std::span<const EndgameEdge> edges, uint32_t begin, uint32_t end,
                      int8_t* margins);

}  // namespace pegbox::boxes

// The SIMD kernel that fills a folded table (see folding.h). Each row is solved in two passes:
//
//  1. The moves by key edges lead to the same lane of a row in the next level, so this pass streams
//     through those rows in whole vectors. A row that is stored under a symmetry is permuted first.
//  2. The moves by corner edges and lane edges stay in the row, so its blocks depend on each other.
//     A wide vector therefore holds the same block of two or four rows, side by side.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "server/base/worker.h"
#include "server/games/boxes/table/folding.h"
#include "server/games/boxes/table/lane_moves.h"
#include "server/games/boxes/table/row_index.h"

namespace pegbox::boxes {

// The rules and the geometry, as the kernel reads them. Here a row's key is both of its keys
// together, with the border key in the low bits. A box is *ready* in a row whose key has all of the
// box's key edges, apart from the one being drawn; whether it closes then depends on the lane.
struct FoldedRules {
  using RowMove = LaneMove<kRowBlocks>;
  using BlockMove = LaneMove<1>;

  struct KeyEdge {
    // For the box on each side, the key bits that make it ready.
    std::array<uint64_t, 2> needs;
    // Indexed by which of the two are ready. Null when neither is.
    std::array<const RowMove*, 4> moves;
  };

  // The folding and the index must outlive the rules.
  FoldedRules(const Folding& grid_folding, const RowIndex& row_index, Rules rules);
  FoldedRules(const FoldedRules&) = delete;
  FoldedRules& operator=(const FoldedRules&) = delete;

  const Folding& folding;
  const RowIndex& index;

  std::vector<KeyEdge> key_edges;
  std::deque<RowMove> row_moves;  // Those that key_edges point to.

  std::array<uint64_t, kCorners> corner_needs{};
  // A corner edge that wins no box, and one that wins a box.
  std::array<BlockMove, 2> corner_moves{};

  // The key bits that make ready each box beside a lane edge.
  std::vector<uint64_t> lane_box_needs;
  // Indexed by which of those boxes are ready. In each lane, move i draws the i-th undrawn lane
  // edge.
  std::vector<std::array<BlockMove, kLaneEdges>> lane_moves;
};

// Where each of FoldedRules::lane_moves leads; to the last lane where there is no such move.
inline constexpr auto kLaneMoveTargets = [] {
  std::array<Lanes, kLaneEdges> targets{};
  for (int lane = 0; lane < kBlockLanes; ++lane) {
    int undrawn = ~lane & (kBlockLanes - 1);
    for (Lanes& of_move : targets) {
      of_move[lane] =
          static_cast<int8_t>(undrawn == 0 ? kBlockLanes - 1 : lane | (undrawn & -undrawn));
      undrawn &= undrawn - 1;
    }
  }
  return targets;
}();

// Fills rows `begin` up to `end` of a level, which starts at `margins`. The next level must be
// finished, and starts at `next_margins`.
void SolveFoldedRows(const FoldedRules& rules, int level, size_t begin, size_t end,
                     const int8_t* next_margins, int8_t* margins, Worker& worker);

}  // namespace pegbox::boxes

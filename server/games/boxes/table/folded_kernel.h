// The vector recurrence of a folded table. A row of 81 lanes is worked on as nine blocks of nine.
//
// A symmetry that keeps each diagonal of the grid shuffles the lanes of a block, and the blocks of
// a row. Any other also exchanges lanes with blocks, so moves that lead to such a row are gathered
// in a transposed frame, which is turned back once for the whole row.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/games/boxes/table/folding.h"
#include "server/games/boxes/table/lane_moves.h"

namespace pegbox::boxes {

inline constexpr int kFoldedRowBlocks = 9;

// The rules and the geometry, as the kernel reads them.
struct FoldedRules {
  using Move = LaneMove<kFoldedRowBlocks>;

  // A move's effect is the sum, over the boxes whose other key edges are drawn, of this for an
  // ordinary box and 1 << corner for a corner box, which closes only in some lanes.
  static constexpr int kOrdinaryBox = 1 << kCorners;

  struct KeyEdge {
    std::array<uint32_t, 2> needs;
    std::array<int, 2> effect;
  };

  // How to read a row that is stored under some symmetry.
  struct View {
    int transposed;
    Lanes lanes;
    std::array<uint8_t, kFoldedRowBlocks> block_offsets;
  };

  FoldedRules(const Grid& grid, Rules rules, const Folding& folding);

  std::vector<KeyEdge> key_edges;
  std::array<View, kMaxSymmetries> views{};
  std::array<std::array<Move, 3 * kOrdinaryBox>, 2> key_moves{};  // [transposed][effect]
  std::array<uint32_t, kCorners> corner_needs{};
  std::array<std::array<Move, 2>, kCorners> corner_moves{};  // [corner][its needs are met]
};

// Fills rows `begin` up to `end`, whose keys have equally many edges. Rows with more must be
// finished, and kBlockLanes bytes past the last row must be readable.
void SolveFoldedRows(const FoldedRules& rules, const Folding& folding, uint32_t begin, uint32_t end,
                     int8_t* margins);

}  // namespace pegbox::boxes

// The order of the values in a table file.
//
// The levels of rows (see row_index.h) follow each other as they are solved, from the last to the
// first, and each starts a new block. A level is made of sections. A section holds the positions
// that have the same numbers of edges in the inner key, the border key, the lanes and the corners,
// so an extent holds all of it or none, and its values are alike and compress well.
//
// A grid that has no room to fold has one level, with a value for each mask of drawn edges.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "server/games/boxes/table/file/extent.h"
#include "server/games/boxes/table/folding.h"
#include "server/games/boxes/table/row_index.h"

namespace pegbox::boxes {

// Safe to share between threads.
class FileLayout {
 public:
  struct Place {
    uint64_t block;
    size_t offset;
  };

  // The grid has at most Folding::kMaxGridEdges edges.
  FileLayout(const Grid& grid, const Extent& extent);

  // Null for a grid that is too small or narrow to fold: see Folding::HasRoom().
  const Folding* folding() const { return folding_ ? &*folding_ : nullptr; }

  int level_count() const { return static_cast<int>(levels_.size()); }
  uint64_t block_count() const { return EndBlock(0); }
  uint64_t value_count() const;
  uint64_t FirstBlock(int level) const { return levels_[level].first_block; }
  uint64_t EndBlock(int level) const;
  // Only the last block of a level is not full.
  size_t ValuesIn(uint64_t block) const;

  // Where the value of a position in the extent is stored. Bit 0 of `drawn` is edge 0.
  Place PlaceOf(uint64_t drawn) const;

  // Fills the values of a block from the margins of its level. Only for a grid that folds.
  void Gather(uint64_t block, const RowIndex& index, const int8_t* margins,
              std::span<int8_t> values) const;

 private:
  struct Section {
    int inner_key_edges;
    int lane_edges;
    int corner_edges;
    uint64_t start;  // Among the values of the level.
  };

  struct LevelLayout {
    uint64_t first_block = 0;
    uint64_t value_count = 0;
    std::vector<Section> sections;
  };

  // A list that is made by the first look-up that needs it, so that opening a file takes no time.
  struct InnerKeys {
    std::once_flag once;
    std::vector<uint32_t> keys;
  };

  LevelLayout LayOut(int level, const Extent& extent) const;
  int LevelOf(uint64_t block) const;
  size_t RankOfInnerKey(uint32_t key) const;

  std::optional<Folding> folding_;
  std::vector<LevelLayout> levels_;
  mutable std::array<InnerKeys, sizeof(Extent::BorderLimits)>
      inner_keys_;  // By their number of edges.
};

}  // namespace pegbox::boxes

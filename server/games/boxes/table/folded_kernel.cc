#include "server/games/boxes/table/folded_kernel.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

#include "server/base/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/games/boxes/table/folded_kernel.cc"
#include <hwy/foreach_target.h>

#include "server/games/boxes/table/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {
namespace {

constexpr size_t kCacheLine = 64;
constexpr int kMaxKeyBits = Folding::kMaxGridEdges - 2 * kCorners - kLaneEdges;

struct alignas(kCacheLine) Row : std::array<int8_t, kRowBytes> {};

// One block of each of the rows that are solved side by side.
struct alignas(kWideBytes) WideBlock : std::array<int8_t, kWideBytes> {};

struct WideMove {
  WideBlock flip;
  WideBlock add;

  void Set(size_t row, const FoldedRules::BlockMove& move) {
    std::memcpy(&flip[row * kBlockLanes], move.flip.data(), kBlockLanes);
    std::memcpy(&add[row * kBlockLanes], move.add.data(), kBlockLanes);
  }
};

// A block, and for each corner the block that drawing an outer edge there leads to. A corner that
// has both of its edges leads to a spare block of zeros.
struct BlockStep {
  uint8_t block;
  std::array<uint8_t, kCorners> after;
  std::array<uint8_t, kCorners> counts;
};

// The fullest corners come first. Neighbours in this order are then nearly always independent, so
// the CPU can overlap their work.
constexpr auto kBlockSteps = [] {
  std::array<BlockStep, kCornerBlocks> steps{};
  size_t next = 0;
  for (int total = 2 * kCorners; total >= 0; --total) {
    for (int block = kCornerBlocks - 1; block >= 0; --block) {
      BlockStep step = {static_cast<uint8_t>(block), {}, {}};
      int drawn = 0;
      for (int corner = 0; corner < kCorners; ++corner) {
        const int count = CornerCount(block, corner);
        drawn += count;
        step.counts[corner] = static_cast<uint8_t>(count);
        step.after[corner] =
            static_cast<uint8_t>(count == 2 ? kCornerBlocks : block + kCornerStride[corner]);
      }
      if (drawn == total) steps[next++] = step;
    }
  }
  return steps;
}();

// The rows that are solved side by side, and the moves by key edges that leave them.
struct Batch {
  struct Child {
    const FoldedRules::RowMove* move;  // Null when the move wins no box in any lane.
    int symmetry;
  };

  size_t size = 0;
  std::array<uint64_t, kWideBlocks> keys{};
  // The children of row i are those from first_child[i] up to first_child[i + 1].
  std::array<size_t, kWideBlocks + 1> first_child{};
  std::array<Child, kWideBlocks * kMaxKeyBits> children;
  std::array<const int8_t*, kWideBlocks * kMaxKeyBits> child_rows;
};

HWY_INLINE void FindChildren(const FoldedRules& rules, int level, size_t begin, size_t end,
                             const int8_t* next_margins, Batch& batch) {
  const int border_bits = rules.folding.border_bits();
  const uint64_t full_key = (uint64_t{1} << rules.key_edges.size()) - 1;
  batch.size = begin < end ? std::min(end - begin, kWideBlocks) : 0;
  size_t count = 0;
  for (size_t i = 0; i < batch.size; ++i) {
    const auto [inner, border] = rules.index.KeysOf(level, begin + i);
    const uint64_t key = batch.keys[i] = uint64_t{inner} << border_bits | border;
    for (uint64_t undrawn = full_key & ~key; undrawn != 0; undrawn &= undrawn - 1) {
      const int bit = std::countr_zero(undrawn);
      const auto& [needs, moves] = rules.key_edges[bit];
      const int ready = ((needs[0] & ~key) == 0 ? 1 : 0) + ((needs[1] & ~key) == 0 ? 2 : 0);
      const uint64_t after = key | uint64_t{1} << bit;
      const RowIndex::Place place =
          rules.index.PlaceOf({static_cast<uint32_t>(after >> border_bits),
                               static_cast<uint32_t>(after) & ((1U << border_bits) - 1)});
      batch.child_rows[count] = next_margins + place.row * kRowBytes;
      batch.children[count++] = {moves[ready], place.symmetry};
    }
    batch.first_child[i + 1] = count;
  }
}

// Copies a row that is stored under a symmetry, as its parent sees it.
HWY_INLINE void Turn(const int8_t* HWY_RESTRICT stored, const Folding::View& view,
                     int8_t* HWY_RESTRICT turned) {
  const Lanes lanes = view.lanes;
#pragma GCC unroll 9
  for (size_t block = 0; block < kCornerBlocks; ++block) {
    const Block after = LoadBlock(stored + size_t{view.blocks[block]} * kBlockLanes);
    StoreBlock(Shuffle(after, lanes), turned + block * kBlockLanes);
  }
}

HWY_INLINE Wide MarginsOf(const FoldedRules::RowMove& move, const int8_t* after, size_t at) {
  return ApplyMove(LoadWide(after + at), LoadWide(&move.flip[at]), LoadWide(&move.add[at]));
}

// The first pass, for one row of the batch: the best move by a key edge.
HWY_INLINE void TryKeyEdges(const FoldedRules& rules, const Batch& batch, size_t row, Row* spare,
                            int8_t* HWY_RESTRICT best) {
  // Most moves win no box in any lane. The best of those leads to the lowest margin, which takes
  // one instruction for each.
  std::array<const int8_t*, kMaxKeyBits> quiet;
  std::array<std::pair<const int8_t*, const FoldedRules::RowMove*>, kMaxKeyBits> winning;
  size_t quiet_count = 0;
  size_t winning_count = 0;
  for (size_t i = batch.first_child[row]; i < batch.first_child[row + 1]; ++i) {
    const auto [move, symmetry] = batch.children[i];
    const int8_t* after = batch.child_rows[i];
    if (symmetry != 0) {
      Turn(after, rules.folding.view(symmetry), spare->data());
      after = spare++->data();
    }
    quiet[quiet_count] = after;
    winning[winning_count] = {after, move};
    quiet_count += move == nullptr ? 1 : 0;
    winning_count += move == nullptr ? 0 : 1;
  }

  // Three vectors at a time, by name, since SVE's vectors cannot stand in an array.
  static_assert(kRowBytes % (3 * kWideBytes) == 0);
  for (size_t at = 0; at < kRowBytes; at += 3 * kWideBytes) {
    Wide first = FillWide(-(kNoMove + 1));
    Wide second = first;
    Wide third = first;
    for (size_t i = 0; i < quiet_count; ++i) {
      first = Lower(first, LoadWide(quiet[i] + at));
      second = Lower(second, LoadWide(quiet[i] + at + kWideBytes));
      third = Lower(third, LoadWide(quiet[i] + at + 2 * kWideBytes));
    }
    first = ApplyMove(first, FillWide(-1), FillWide(1));
    second = ApplyMove(second, FillWide(-1), FillWide(1));
    third = ApplyMove(third, FillWide(-1), FillWide(1));
    for (size_t i = 0; i < winning_count; ++i) {
      const auto [after, move] = winning[i];
      first = Higher(first, MarginsOf(*move, after, at));
      second = Higher(second, MarginsOf(*move, after, at + kWideBytes));
      third = Higher(third, MarginsOf(*move, after, at + 2 * kWideBytes));
    }
    StoreWide(first, best + at);
    StoreWide(second, best + at + kWideBytes);
    StoreWide(third, best + at + 2 * kWideBytes);
  }
  // The last lane of the last row is the finished game.
  if (quiet_count + winning_count == 0) best[kCornerBlocks * kBlockLanes - 1] = 0;
}

// The moves that stay within the rows of a batch.
struct MovesWithin {
  std::array<std::array<WideMove, 3>, kCorners> corners;  // By the count before the move.
  std::array<WideMove, kLaneEdges> lanes;
  std::array<WideBlock, kLaneEdges> lane_targets;

  // Sets all that is the same in every row.
  explicit MovesWithin(const FoldedRules& rules) : corners{}, lanes{}, lane_targets{} {
    for (size_t row = 0; row < kWideBlocks; ++row) {
      for (auto& by_count : corners) {
        by_count[0].Set(row, rules.corner_moves[0]);
        by_count[2].add.fill(kNoMove);
      }
      for (int i = 0; i < kLaneEdges; ++i) {
        std::ranges::copy(kLaneMoveTargets[i], &lane_targets[i][row * kBlockLanes]);
      }
    }
  }

  void SetRow(const FoldedRules& rules, size_t row, uint64_t key) {
    for (int corner = 0; corner < kCorners; ++corner) {
      corners[corner][1].Set(row, rules.corner_moves[(rules.corner_needs[corner] & ~key) == 0]);
    }
    size_t ready = 0;
    for (size_t box = 0; box < rules.lane_box_needs.size(); ++box) {
      ready |= size_t{(rules.lane_box_needs[box] & ~key) == 0} << box;
    }
    for (int i = 0; i < kLaneEdges; ++i) lanes[i].Set(row, rules.lane_moves[ready][i]);
  }
};

HWY_INLINE Wide MarginsOf(const WideMove& move, Wide after) {
  return ApplyMove(after, LoadWide(move.flip.data()), LoadWide(move.add.data()));
}

// Finishes blocks whose `best` covers every move that leaves them. After round r every lane with at
// most r undrawn lane edges is right, and such a lane has at most r moves.
HWY_INLINE Wide TryLaneEdges(const MovesWithin& moves, Wide best) {
  Wide settled = best;
#pragma GCC unroll 4
  for (int round = 1; round <= kLaneEdges; ++round) {
    Wide next = best;
#pragma GCC unroll 4
    for (int i = 0; i < round; ++i) {
      const Wide after = ShuffleBlocks(settled, LoadWide(moves.lane_targets[i].data()));
      next = Higher(next, MarginsOf(moves.lanes[i], after));
    }
    settled = next;
  }
  return settled;
}

// The second pass, from the rows at `best` to those at `finished`. It makes no demand on memory, so
// meanwhile it fetches the children of the next batch, a few cache lines with each block.
HWY_INLINE void TryMovesWithin(const MovesWithin& moves, const int8_t* best, const Batch& next,
                               int8_t* finished) {
  constexpr size_t kBlocksPerLine = kCacheLine / kBlockLanes;
  const size_t children = next.first_child[next.size];
  std::array<WideBlock, kCornerBlocks + 1> done;
  done[kCornerBlocks] = {};
  for (size_t i = 0; i < kCornerBlocks; ++i) {
    for (size_t child = i % kBlocksPerLine; child < children; child += kBlocksPerLine) {
      __builtin_prefetch(next.child_rows[child] + i / kBlocksPerLine * kCacheLine, 0, 2);
    }
    const BlockStep& step = kBlockSteps[i];
    const size_t at = size_t{step.block} * kBlockLanes;
    Wide margins = GatherBlocks(best + at, kRowBytes);
#pragma GCC unroll 4
    for (int corner = 0; corner < kCorners; ++corner) {
      const Wide after = LoadWide(done[step.after[corner]].data());
      margins = Higher(margins, MarginsOf(moves.corners[corner][step.counts[corner]], after));
    }
    margins = TryLaneEdges(moves, margins);
    StoreWide(margins, done[step.block].data());
    ScatterBlocks(margins, finished + at, kRowBytes);
  }
}

void SolveFolded(const FoldedRules& rules, int level, size_t begin, size_t end,
                 const int8_t* next_margins, int8_t* margins) {
  MovesWithin moves(rules);
  std::array<Row, kMaxKeyBits> turned{};
  alignas(kCacheLine) std::array<int8_t, kWideBlocks * kRowBytes> best{};
  std::array<Batch, 2> batches;
  Batch* batch = &batches[0];
  Batch* next = &batches[1];
  FindChildren(rules, level, begin, end, next_margins, *batch);
  for (size_t first = begin; first < end; first += kWideBlocks, std::swap(batch, next)) {
    for (size_t row = 0; row < batch->size; ++row) {
      moves.SetRow(rules, row, batch->keys[row]);
      TryKeyEdges(rules, *batch, row, turned.data(), &best[row * kRowBytes]);
    }
    FindChildren(rules, level, first + kWideBlocks, end, next_margins, *next);
    // A last batch that is not full must not write past its rows, so it is finished in place.
    int8_t* const rows = margins + first * kRowBytes;
    const bool is_full = batch->size == kWideBlocks;
    TryMovesWithin(moves, best.data(), *next, is_full ? rows : best.data());
    if (!is_full) std::memcpy(rows, best.data(), batch->size * kRowBytes);
  }
}

}  // namespace
}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::boxes {

void SolveFoldedRows(const FoldedRules& rules, int level, size_t begin, size_t end,
                     const int8_t* next_margins, int8_t* margins, Worker& worker) {
  assert(begin <= end && end <= RowsInLevel(rules.folding, level));
  constexpr size_t kRowsPerStep = 256;
  const auto solve = PEGBOX_DISPATCH(SolveFolded);
  ShareSteps(worker, (end - begin + kRowsPerStep - 1) / kRowsPerStep, [&](size_t step) {
    const size_t first = begin + step * kRowsPerStep;
    solve(rules, level, first, std::min(end, first + kRowsPerStep), next_margins, margins);
  });
}

}  // namespace pegbox::boxes
#endif

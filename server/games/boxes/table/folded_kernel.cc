#include "server/games/boxes/table/folded_kernel.h"

#include <bit>

#include "server/base/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/games/boxes/table/folded_kernel.cc"
#include <hwy/foreach_target.h>

#include "server/games/boxes/table/block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {
namespace {

using Move = FoldedRules::Move;

// Sixteen blocks, of which a row fills nine.
struct alignas(64) Frame : std::array<Lanes, kBlockLanes> {};

// The lane that an outer edge of corner 0 or 3 leads to; the last lane where both are drawn.
constexpr std::array<Lanes, 2> kLaneTargets = {
    {{1, 2, 8, 4, 5, 8, 7, 8, 8}, {3, 4, 5, 6, 7, 8, 8, 8, 8}}};

// A perfect shuffle of 256 bytes. Four of them transpose the frame.
HWY_INLINE void Riffle(const Frame& from, Frame& to) {
  for (size_t i = 0; i < kBlockLanes / 2; ++i) {
    const Block low = LoadBlock(from[i].data());
    const Block high = LoadBlock(from[i + kBlockLanes / 2].data());
    StoreBlock(ZipLower(low, high), to[2 * i].data());
    StoreBlock(ZipUpper(low, high), to[2 * i + 1].data());
  }
}

// A move by a key edge, and the row that it leads to.
struct Child {
  const int8_t* row;
  const FoldedRules::View* view;
  const Move* move;
};

struct Children {
  std::array<Child, Folding::kMaxKeyBits> list;
  int count = 0;
};

HWY_INLINE void FindChildren(const FoldedRules& rules, const Folding& folding, uint32_t key,
                             const int8_t* margins, Children& children) {
  int count = 0;
  for (uint32_t left = ~key & ((1U << rules.key_edges.size()) - 1); left != 0; left &= left - 1) {
    const int bit = std::countr_zero(left);
    const auto& [needs, effects] = rules.key_edges[bit];
    const int effect = effects[0] * static_cast<int>((needs[0] & ~key) == 0) +
                       effects[1] * static_cast<int>((needs[1] & ~key) == 0);
    const Folding::Place place = folding.PlaceOfKey(key | 1U << bit);
    const FoldedRules::View& view = rules.views[place.symmetry];
    const int8_t* row = margins + size_t{place.row} * kFoldedRowLanes;
    __builtin_prefetch(row);
    __builtin_prefetch(row + kFoldedRowLanes - 1);
    children.list[count++] = {row, &view, &rules.key_moves[view.transposed][effect]};
  }
  children.count = count;
}

// Leaves the best move by a key edge in frames[0] or, transposed, in frames[1].
HWY_INLINE void TryKeyEdges(const Children& children, std::array<Frame, 2>& frames) {
  for (Frame& frame : frames) std::memset(&frame, kNoMove, kFoldedRowBlocks * sizeof(Lanes));
  if (children.count == 0) frames[0][kFoldedRowBlocks - 1][kFoldedRowBlocks - 1] = 0;
  for (int i = 0; i < children.count; ++i) {
    const auto [row, view, move] = children.list[i];
    const Lanes lanes = view->lanes;
    Frame& frame = frames[view->transposed];
#pragma GCC unroll 9
    for (int index = 0; index < kFoldedRowBlocks; ++index) {
      const Block after = Shuffle(LoadBlock(row + view->block_offsets[index]), lanes);
      int8_t* const best = frame[index].data();
      StoreBlock(Better(LoadBlock(best), MarginsOfMove(*move, index, after)), best);
    }
  }
  Frame scratch;
  for (int twice = 0; twice < 2; ++twice) {
    Riffle(frames[1], scratch);
    Riffle(scratch, frames[1]);
  }
}

// Adds the corners' outer edges, and writes the finished row.
HWY_INLINE void TryCorners(const FoldedRules& rules, uint32_t key, std::array<Frame, 2>& frames,
                           int8_t* row) {
  const auto move_of = [&](int corner) {
    return &rules.corner_moves[corner][(rules.corner_needs[corner] & ~key) == 0 ? 1 : 0];
  };
  const std::array<const Move*, 2> within_block = {move_of(0), move_of(3)};
  Frame& done = frames[0];
#pragma GCC unroll 9
  for (int index = kFoldedRowBlocks - 1; index >= 0; --index) {
    Block best = Better(LoadBlock(frames[0][index].data()), LoadBlock(frames[1][index].data()));
    for (const int corner : {1, 2}) {
      if (CornerCount(index * kFoldedRowBlocks, corner) == 2) continue;
      const Block after = LoadBlock(done[index + kCornerStride[corner] / kFoldedRowBlocks].data());
      best = Better(best, MarginsOfMove(*move_of(corner), index, after));
    }
    StoreBlock(Settle(best, kLaneTargets, within_block.data(), index), done[index].data());
  }
  for (int index = 0; index < kFoldedRowBlocks; ++index) {
    std::memcpy(row + index * kFoldedRowBlocks, done[index].data(), kFoldedRowBlocks);
  }
}

void SolveFolded(const FoldedRules& rules, const Folding& folding, uint32_t begin, uint32_t end,
                 int8_t* margins) {
  // Children are found, and their rows fetched, this many rows before they are read.
  constexpr uint32_t kAhead = 4;
  std::array<Children, kAhead> children;
  std::array<Frame, 2> frames{};
  for (uint32_t ahead = begin; ahead < end + kAhead; ++ahead) {
    if (ahead >= begin + kAhead) {
      const uint32_t row = ahead - kAhead;
      TryKeyEdges(children[row % kAhead], frames);
      TryCorners(rules, folding.KeyOfRow(row), frames, margins + size_t{row} * kFoldedRowLanes);
    }
    if (ahead < end) {
      FindChildren(rules, folding, folding.KeyOfRow(ahead), margins, children[ahead % kAhead]);
    }
  }
}

}  // namespace
}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::boxes {

void SolveFoldedRows(const FoldedRules& rules, const Folding& folding, uint32_t begin, uint32_t end,
                     int8_t* margins) {
  PEGBOX_DISPATCH(SolveFolded)(rules, folding, begin, end, margins);
}

}  // namespace pegbox::boxes
#endif

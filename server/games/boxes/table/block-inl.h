// Sixteen margins in one vector, and the steps of the recurrence on them. Compiled once for each
// vector target, inside a kernel's source.

#if defined(PEGBOX_BOXES_TABLES_BLOCK_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef PEGBOX_BOXES_TABLES_BLOCK_INL_H_
#undef PEGBOX_BOXES_TABLES_BLOCK_INL_H_
#else
#define PEGBOX_BOXES_TABLES_BLOCK_INL_H_
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "server/games/boxes/table/lane_moves.h"

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR

using BlockTag = hn::FixedTag<int8_t, kBlockLanes>;
using Block = hn::Vec<BlockTag>;

HWY_INLINE Block LoadBlock(const int8_t* from) { return hn::LoadU(BlockTag(), from); }
HWY_INLINE void StoreBlock(Block block, int8_t* to) { hn::StoreU(block, BlockTag(), to); }
HWY_INLINE Block Shuffle(Block block, const Lanes& sources) {
  return hn::TableLookupBytes(block, LoadBlock(sources.data()));
}
HWY_INLINE Block Better(Block a, Block b) { return hn::Max(a, b); }
HWY_INLINE Block FlipAndAdd(Block block, const int8_t* flip, const int8_t* add) {
  return hn::SaturatedAdd(hn::Xor(block, LoadBlock(flip)), LoadBlock(add));
}

#else  // Highway's last resort has one lane, and so no shuffles.

using Block = Lanes;

template <typename Function>
HWY_INLINE Block EachLane(Function value_of) {
  Block block;
  for (int lane = 0; lane < kBlockLanes; ++lane) block[lane] = static_cast<int8_t>(value_of(lane));
  return block;
}

HWY_INLINE Block LoadBlock(const int8_t* from) {
  return EachLane([&](int lane) { return from[lane]; });
}
HWY_INLINE void StoreBlock(Block block, int8_t* to) { std::memcpy(to, block.data(), kBlockLanes); }
HWY_INLINE Block Shuffle(Block block, const Lanes& sources) {
  return EachLane([&](int lane) { return block[sources[lane]]; });
}
HWY_INLINE Block Better(Block a, Block b) {
  return EachLane([&](int lane) { return std::max(a[lane], b[lane]); });
}
HWY_INLINE Block FlipAndAdd(Block block, const int8_t* flip, const int8_t* add) {
  return EachLane([&](int i) { return std::clamp((block[i] ^ flip[i]) + add[i], -128, 127); });
}

#endif

// The margins of a move in block `index` of a row, given the margins that it leads to.
template <int kBlocks>
HWY_INLINE Block MarginsOfMove(const LaneMove<kBlocks>& move, int index, Block after) {
  return FlipAndAdd(after, &move.flip[index * kBlockLanes], &move.add[index * kBlockLanes]);
}

// Finishes a block whose `best` covers every move that leaves the block, by adding the moves within
// it. Move i takes each lane to the lane `targets[i]` names, and no lane is over four moves from
// the last. So after round r, every lane within r moves of the last is right.
template <size_t kMoves, int kBlocks>
HWY_INLINE Block Settle(Block best, const std::array<Lanes, kMoves>& targets,
                        const LaneMove<kBlocks>* const* moves, int index) {
  Block settled = best;
  for (int round = 0; round < 4; ++round) {
    Block next = best;
    for (size_t i = 0; i < kMoves; ++i) {
      next = Better(next, MarginsOfMove(*moves[i], index, Shuffle(settled, targets[i])));
    }
    settled = next;
  }
  return settled;
}

}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "server/games/boxes/table/endgame_kernel.h"

#include <bit>
#include <cassert>

#include "server/base/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/games/boxes/table/endgame_kernel.cc"
#include <hwy/foreach_target.h>

#include "server/games/boxes/table/block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {
namespace {

using Move = LaneMove<kEndgameRowBlocks>;

// The lane that each of a block's four edges leads to; the last lane where it is drawn already.
constexpr std::array<Lanes, 4> kLaneTargets = [] {
  std::array<Lanes, 4> targets{};
  for (int bit = 0; bit < 4; ++bit) {
    for (int lane = 0; lane < kBlockLanes; ++lane) {
      const bool drawn = (lane >> bit & 1) != 0;
      targets[bit][lane] = static_cast<int8_t>(drawn ? kBlockLanes - 1 : lane | 1 << bit);
    }
  }
  return targets;
}();

HWY_INLINE const Move& MoveInRow(const EndgameEdge& edge, uint32_t row) {
  return edge
      .moves[((edge.row_needs[0] & ~row) == 0 ? 1 : 0) + ((edge.row_needs[1] & ~row) == 0 ? 2 : 0)];
}

// The best of the moves that lead to other rows, in vectors as wide as the target has.
HWY_INLINE void TryRowEdges(std::span<const EndgameEdge> edges, uint32_t row, uint32_t undrawn,
                            const int8_t* margins, int8_t* HWY_RESTRICT best) {
  const hn::CappedTag<int8_t, kEndgameRowLanes> d;
  std::memset(best, kNoMove, kEndgameRowLanes);
  if (undrawn == 0) best[kEndgameRowLanes - 1] = 0;
  for (; undrawn != 0; undrawn &= undrawn - 1) {
    const int bit = std::countr_zero(undrawn);
    const Move& move = MoveInRow(edges[kEndgameLaneBits + bit], row);
    const int8_t* after = margins + size_t{row | 1U << bit} * kEndgameRowLanes;
    for (size_t i = 0; i < kEndgameRowLanes; i += hn::Lanes(d)) {
      const auto flipped = hn::Xor(hn::LoadU(d, after + i), hn::LoadU(d, &move.flip[i]));
      const auto margin = hn::Add(flipped, hn::LoadU(d, &move.add[i]));
      hn::StoreU(hn::Max(hn::LoadU(d, best + i), margin), d, best + i);
    }
  }
}

void SolveEndgame(std::span<const EndgameEdge> edges, uint32_t begin, uint32_t end,
                  int8_t* margins) {
  const uint32_t last_row = (1U << (edges.size() - kEndgameLaneBits)) - 1;
  for (uint32_t row = end; row-- > begin;) {
    alignas(kEndgameRowLanes) std::array<int8_t, kEndgameRowLanes> best;
    TryRowEdges(edges, row, last_row & ~row, margins, best.data());

    std::array<const Move*, kEndgameLaneBits> moves;
    for (int bit = 0; bit < kEndgameLaneBits; ++bit) moves[bit] = &MoveInRow(edges[bit], row);
    int8_t* const out = margins + size_t{row} * kEndgameRowLanes;
#pragma GCC unroll 4
    for (int index = kEndgameRowBlocks - 1; index >= 0; --index) {
      Block block = LoadBlock(&best[index * kBlockLanes]);
      for (const int bit : {0, 1}) {
        if ((index >> bit & 1) != 0) continue;
        const Block after = LoadBlock(out + (index | 1 << bit) * kBlockLanes);
        block = Better(block, MarginsOfMove(*moves[4 + bit], index, after));
      }
      StoreBlock(Settle(block, kLaneTargets, moves.data(), index), out + index * kBlockLanes);
    }
  }
}

}  // namespace
}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::boxes {

void SolveEndgameRows(std::span<const EndgameEdge> edges, uint32_t begin, uint32_t end,
                      int8_t* margins) {
  assert(edges.size() >= kEndgameLaneBits);
  assert(begin <= end && end <= 1U << (edges.size() - kEndgameLaneBits));
  PEGBOX_DISPATCH(SolveEndgame)(edges, begin, end, margins);
}

}  // namespace pegbox::boxes
#endif

// As many blocks side by side as one vector holds. Compiled once for each vector target, inside a
// kernel's source.

#if defined(PEGBOX_BOXES_TABLES_WIDE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef PEGBOX_BOXES_TABLES_WIDE_INL_H_
#undef PEGBOX_BOXES_TABLES_WIDE_INL_H_
#else
#define PEGBOX_BOXES_TABLES_WIDE_INL_H_
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "server/games/boxes/table/block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR

// SVE's width is not known when compiling, and its byte shuffles cost more on wide vectors.
inline constexpr size_t kWideBytes = HWY_TARGET == HWY_AVX3   ? 64
                                     : HWY_TARGET == HWY_AVX2 ? 32
                                                              : kBlockLanes;
using WideTag = hn::FixedTag<int8_t, kWideBytes>;
using Wide = hn::Vec<WideTag>;

HWY_INLINE Wide LoadWide(const int8_t* from) { return hn::LoadU(WideTag(), from); }
HWY_INLINE void StoreWide(Wide wide, int8_t* to) { hn::StoreU(wide, WideTag(), to); }
HWY_INLINE Wide FillWide(int8_t value) { return hn::Set(WideTag(), value); }
HWY_INLINE Wide Higher(Wide a, Wide b) { return hn::Max(a, b); }
HWY_INLINE Wide Lower(Wide a, Wide b) { return hn::Min(a, b); }
HWY_INLINE Wide ShuffleBlocks(Wide wide, Wide sources) {
  return hn::TableLookupBytes(wide, sources);
}
// See LaneMove.
HWY_INLINE Wide ApplyMove(Wide after, Wide flip, Wide add) {
  return hn::SaturatedAdd(hn::Xor(after, flip), add);
}

// Loads the blocks that lie `stride` bytes apart, and stores them so.
template <size_t kBytes = kWideBytes>
HWY_INLINE hn::Vec<hn::FixedTag<int8_t, kBytes>> GatherBlocks(const int8_t* from, size_t stride) {
  if constexpr (kBytes == kBlockLanes) {
    return LoadBlock(from);
  } else {
    constexpr size_t kHalf = kBytes / 2;
    return hn::Combine(hn::FixedTag<int8_t, kBytes>(),
                       GatherBlocks<kHalf>(from + kHalf / kBlockLanes * stride, stride),
                       GatherBlocks<kHalf>(from, stride));
  }
}

template <size_t kBytes = kWideBytes, typename Vector>
HWY_INLINE void ScatterBlocks(Vector blocks, int8_t* to, size_t stride) {
  if constexpr (kBytes == kBlockLanes) {
    StoreBlock(blocks, to);
  } else {
    constexpr size_t kHalf = kBytes / 2;
    const hn::FixedTag<int8_t, kHalf> half;
    ScatterBlocks<kHalf>(hn::LowerHalf(half, blocks), to, stride);
    ScatterBlocks<kHalf>(hn::UpperHalf(half, blocks), to + kHalf / kBlockLanes * stride, stride);
  }
}

#else  // One block, worked on lane by lane.

inline constexpr size_t kWideBytes = kBlockLanes;
using Wide = Block;

HWY_INLINE Wide LoadWide(const int8_t* from) { return LoadBlock(from); }
HWY_INLINE void StoreWide(Wide wide, int8_t* to) { StoreBlock(wide, to); }
HWY_INLINE Wide FillWide(int8_t value) {
  return EachLane([&](int) { return value; });
}
HWY_INLINE Wide Higher(Wide a, Wide b) { return Better(a, b); }
HWY_INLINE Wide Lower(Wide a, Wide b) {
  return EachLane([&](int lane) { return std::min(a[lane], b[lane]); });
}
HWY_INLINE Wide ShuffleBlocks(Wide wide, Wide sources) { return Shuffle(wide, sources); }
HWY_INLINE Wide ApplyMove(Wide after, Wide flip, Wide add) {
  return FlipAndAdd(after, flip.data(), add.data());
}
HWY_INLINE Wide GatherBlocks(const int8_t* from, size_t /*stride*/) { return LoadBlock(from); }
HWY_INLINE void ScatterBlocks(Wide blocks, int8_t* to, size_t /*stride*/) {
  StoreBlock(blocks, to);
}

#endif

inline constexpr size_t kWideBlocks = kWideBytes / kBlockLanes;

}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "pegs/table/kernel.h"

#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pegs/table/kernel.cc"
#include <hwy/foreach_target.h>  // Includes this file again for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegbox::pegs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <size_t kLanes>
using Tag = hn::CappedTag<int32_t, kLanes>;
using WidestTag = Tag<16>;

// `best` is the row's running maxima, one vector for each of kVector. They are a pack because SVE's
// vectors cannot be put in an array.
template <size_t... kVector, typename D, typename... Vector>
HWY_INLINE void FillRow(D d, const Recurrence& recurrence, uint64_t row, int32_t* scores,
                        Vector... best) {
  const size_t lanes = hn::Lanes(d);
  for (const auto& group : recurrence.row_jumps) {
    for (uint64_t open = ~group.blocked(row); open != 0; open &= open - 1) {
      const RowJump& jump = group.jumps[std::countr_zero(open)];
      const int32_t* const source = scores + jump.Source(row);
      const auto points = hn::Set(d, jump.points);
      ((best = hn::Max(best, hn::Add(points, hn::Load(d, source + kVector * lanes)))), ...);
    }
  }
  for (const auto& group : recurrence.lane_jumps) {
    for (uint64_t open = ~group.blocked(row); open != 0; open &= open - 1) {
      const LaneJump& jump = group.jumps[std::countr_zero(open)];
      const int32_t* const source = scores + jump.row.Source(row);
      const auto shuffle = hn::SetTableIndices(d, jump.shuffle.data());
      ((best = hn::Max(best, hn::Add(hn::Load(d, jump.points.data() + kVector * lanes),
                                     hn::TableLookupLanes(
                                         hn::Load(d, source + jump.offsets[kVector]), shuffle)))),
       ...);
    }
  }
  (hn::Store(best, d, scores + row + kVector * lanes), ...);
}

template <typename D, size_t... kVector>
void FillRowsOf(D d, std::index_sequence<kVector...> /*vectors*/, const Recurrence& recurrence,
                uint64_t high, std::span<const uint32_t> lows, int32_t* scores) {
  for (const uint32_t low : lows) {
    const int32_t* const stop = recurrence.StopScores(high | low).data();
    FillRow<kVector...>(d, recurrence, high | low, scores,
                        hn::Load(d, stop + kVector * hn::Lanes(d))...);
  }
}

// Halves the number of vectors, and then their width, until they make up exactly one row.
template <size_t kVectors, size_t kLanes>
void FitAndFill(const Recurrence& recurrence, uint64_t high, std::span<const uint32_t> lows,
                int32_t* scores) {
  const Tag<kLanes> d;
  if (kVectors * hn::Lanes(d) == static_cast<size_t>(recurrence.row_lanes)) {
    FillRowsOf(d, std::make_index_sequence<kVectors>(), recurrence, high, lows, scores);
  } else if constexpr (kVectors > 1) {
    FitAndFill<kVectors / 2, kLanes>(recurrence, high, lows, scores);
  } else if constexpr (kLanes > 2) {
    FitAndFill<1, kLanes / 2>(recurrence, high, lows, scores);
  }
}

int VectorLanes() { return static_cast<int>(hn::Lanes(WidestTag())); }

void FillRows(const Recurrence& recurrence, uint64_t high, std::span<const uint32_t> lows,
              int32_t* scores) {
  FitAndFill<kMaxRowVectors, hn::MaxLanes(WidestTag())>(recurrence, high, lows, scores);
}

}  // namespace pegbox::pegs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::pegs {

HWY_EXPORT(VectorLanes);
HWY_EXPORT(FillRows);

int VectorLanes() { return HWY_DYNAMIC_DISPATCH(VectorLanes)(); }

void FillRows(const Recurrence& recurrence, uint64_t high, std::span<const uint32_t> lows,
              int32_t* scores) {
  HWY_DYNAMIC_DISPATCH(FillRows)(recurrence, high, lows, scores);
}

}  // namespace pegbox::pegs
#endif

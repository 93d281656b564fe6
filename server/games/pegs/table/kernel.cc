#include "server/games/pegs/table/kernel.h"

#include <bit>
#include <cassert>
#include <utility>

#include "server/base/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/games/pegs/table/kernel.cc"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Includes this file again for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegbox::pegs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <size_t kLanes>
using Tag = hn::CappedTag<int32_t, kLanes>;
using WidestTag = Tag<16>;

// One jump reads the rows of a run nearly in the order stored. Short rows leave the processor too
// little work to hide the wait for memory, so they ask for what comes 1 KiB later. A prefetch
// past the table's end is ignored.
HWY_INLINE const int32_t* RowAt(const int32_t* scores, uint64_t place, size_t row_lanes) {
  const int32_t* const row = scores + place * row_lanes;
  if (row_lanes <= 16) hwy::Prefetch(row + 256);
  return row;
}

// What a lane jump offers one vector of a row.
template <typename D>
HWY_INLINE auto Shuffled(D d, const LaneJump& jump, const int32_t* source, size_t vector) {
  const auto after = hn::TableLookupLanes(hn::Load(d, source + jump.offsets[vector]),
                                          hn::SetTableIndices(d, jump.shuffle.data()));
  return hn::Add(after, hn::Load(d, jump.points.data() + vector * hn::Lanes(d)));
}

// `best` is the row's running maxima, one vector for each of kVector. They are a pack because SVE's
// vectors cannot be put in an array.
template <size_t... kVector, typename D, typename... Vector>
HWY_INLINE void FillRow(D d, const Recurrence& recurrence, const Layout& layout, uint64_t row,
                        int32_t* scores, Vector... best) {
  const size_t lanes = hn::Lanes(d);
  const size_t row_lanes = lanes * sizeof...(kVector);
  for (const auto& group : recurrence.row_jumps) {
    for (uint64_t open = group.OpenIn(row); open != 0; open &= open - 1) {
      const RowJump& jump = group.jumps[std::countr_zero(open)];
      const int32_t* const source = RowAt(scores, layout.PlaceOfRow(jump.Source(row)), row_lanes);
      const auto points = hn::Set(d, jump.points);
      ((best = hn::Max(best, hn::Add(points, hn::Load(d, source + kVector * lanes)))), ...);
    }
  }
  for (const auto& group : recurrence.lane_jumps) {
    for (uint64_t open = group.OpenIn(row); open != 0; open &= open - 1) {
      const LaneJump& jump = group.jumps[std::countr_zero(open)];
      const int32_t* const source =
          RowAt(scores, layout.PlaceOfRow(jump.row.Source(row)), row_lanes);
      ((best = hn::Max(best, Shuffled(d, jump, source, kVector))), ...);
    }
  }
  int32_t* const target = scores + layout.PlaceOfRow(row) * row_lanes;
  (hn::Store(best, d, target + kVector * lanes), ...);
}

template <typename D, size_t... kVector>
void FillRows(D d, std::index_sequence<kVector...> /*vectors*/, const Recurrence& recurrence,
              const Layout& layout, const Run& run, int32_t* scores) {
  for (const uint32_t in_block : run.rows_in_block) {
    const uint64_t row = run.first_row_of_block + in_block;
    const int32_t* const stop = recurrence.StopScores(row).data();
    FillRow<kVector...>(d, recurrence, layout, row, scores,
                        hn::Load(d, stop + kVector * hn::Lanes(d))...);
  }
}

// Halves the number of vectors, and then their width, until they make up exactly one row.
template <size_t kVectors, size_t kLanes>
void FitAndFill(const Recurrence& recurrence, const Layout& layout, const Run& run,
                int32_t* scores) {
  const Tag<kLanes> d;
  if (kVectors * hn::Lanes(d) == size_t{1} << layout.lane_bits()) {
    FillRows(d, std::make_index_sequence<kVectors>(), recurrence, layout, run, scores);
  } else if constexpr (kVectors > 1 || kLanes > 2) {
    FitAndFill<(kVectors + 1) / 2, kVectors == 1 ? kLanes / 2 : kLanes>(recurrence, layout, run,
                                                                        scores);
  } else {
    assert(false && "no number of vectors makes up a row");
  }
}

int VectorLanes() { return static_cast<int>(hn::Lanes(WidestTag())); }

void FillRun(const Recurrence& recurrence, const Layout& layout, const Run& run, int32_t* scores) {
  FitAndFill<kMaxRowVectors, hn::MaxLanes(WidestTag())>(recurrence, layout, run, scores);
}

}  // namespace pegbox::pegs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::pegs {

int VectorLanes() { return PEGBOX_DISPATCH(VectorLanes)(); }

void FillRun(const Recurrence& recurrence, const Layout& layout, const Run& run, int32_t* scores) {
  PEGBOX_DISPATCH(FillRun)(recurrence, layout, run, scores);
}

}  // namespace pegbox::pegs
#endif

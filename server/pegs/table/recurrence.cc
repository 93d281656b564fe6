#include "pegs/table/recurrence.h"

#include <algorithm>

namespace pegbox::pegs {
namespace {

// A jump, in the bits of an index.
struct IndexJump {
  Pattern needs;
  uint64_t filled;
  int32_t points;
};

Pattern InIndex(const Layout& layout, Pattern pattern) {
  return {layout.index(pattern.cells), layout.index(pattern.pegs)};
}

Pattern Within(uint64_t bits, Pattern pattern) {
  return {pattern.cells & bits, pattern.pegs & bits};
}

Lanes Where(Pattern pattern, int32_t score) {
  Lanes lanes;
  for (int lane = 0; lane < kMaxRowLanes; ++lane) {
    lanes[lane] = pattern.Matches(lane) ? score : kUnreachable;
  }
  return lanes;
}

RowJump RowPart(const IndexJump& jump, uint64_t lane_mask) {
  return {~jump.needs.pegs, jump.filled & ~lane_mask, jump.points};
}

// A lane where the jump is not legal reads a board with no more pegs than its own, so what it adds
// to kUnreachable is no more than a whole game's points.
LaneJump WithLanes(const IndexJump& jump, uint64_t lane_mask, int vector_lanes) {
  const auto source = [&](uint64_t lane) {
    return static_cast<uint32_t>(((lane & ~jump.needs.pegs) | jump.filled) & lane_mask);
  };
  LaneJump result = {
      Where(Within(lane_mask, jump.needs), jump.points), {}, {}, RowPart(jump, lane_mask)};
  for (int lane = 0; lane < vector_lanes; ++lane) {
    result.shuffle[lane] = static_cast<int32_t>(source(lane) % vector_lanes);
  }
  for (int vector = 0; vector < kMaxRowVectors; ++vector) {
    result.offsets[vector] = source(vector * vector_lanes) / vector_lanes * vector_lanes;
  }
  return result;
}

BitMap Blocked(std::span<const IndexJump> jumps, uint64_t lane_mask) {
  BitMap::Images if_set{};
  BitMap::Images if_clear{};
  for (size_t i = 0; i < jumps.size(); ++i) {
    const Pattern needs = Within(~lane_mask, jumps[i].needs);
    for (uint64_t bits = needs.cells; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      ((needs.pegs >> bit & 1) != 0 ? if_clear : if_set)[bit] |= uint64_t{1} << i;
    }
  }
  if_clear[0] = ~uint64_t{1} << (jumps.size() - 1);  // Bit 0 is a lane's, so a row has it clear.
  return BitMap(if_set, if_clear);
}

template <typename Jump, typename Convert>
std::vector<JumpGroup<Jump>> Group(std::span<const IndexJump> jumps, uint64_t lane_mask,
                                   Convert convert) {
  std::vector<JumpGroup<Jump>> groups;
  for (size_t first = 0; first < jumps.size(); first += 64) {
    const auto some = jumps.subspan(first, std::min<size_t>(64, jumps.size() - first));
    std::vector<Jump> converted(some.size());
    std::ranges::transform(some, converted.begin(), convert);
    groups.push_back({std::move(converted), Blocked(some, lane_mask)});
  }
  return groups;
}

}  // namespace

Recurrence::Recurrence(const Game& game, const Layout& layout, int vector_lanes)
    : row_lanes(1 << layout.lane_bits) {
  const uint64_t lane_mask = row_lanes - 1;
  std::vector<IndexJump> in_rows;
  std::vector<IndexJump> in_lanes;
  for (const Move move : game.shape().jumps()) {
    const IndexJump jump = {InIndex(layout, PatternToJump(game.rules(), move)),
                            layout.index(move.filled()), game.Points(move)};
    (((jump.needs.pegs | jump.filled) & lane_mask) == 0 ? in_rows : in_lanes).push_back(jump);
  }
  row_jumps = Group<RowJump>(in_rows, lane_mask,
                             [&](const IndexJump& jump) { return RowPart(jump, lane_mask); });
  lane_jumps = Group<LaneJump>(in_lanes, lane_mask, [&](const IndexJump& jump) {
    return WithLanes(jump, lane_mask, std::min(vector_lanes, row_lanes));
  });

  const Pattern to_stop = InIndex(layout, PatternToStop(game));
  stop_rows = Within(~lane_mask, to_stop);
  stop = Where(Within(lane_mask, to_stop), 0);
  never.fill(kUnreachable);
}

}  // namespace pegbox::pegs

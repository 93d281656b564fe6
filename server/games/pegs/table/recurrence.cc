#include "server/games/pegs/table/recurrence.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace pegbox::pegs {
namespace {

// A pattern in the bits of an index.
struct SplitPattern {
  Pattern lane;
  Pattern row;
};

SplitPattern Split(const Layout& layout, Pattern pattern) {
  const uint64_t cells = layout.IndexOf(pattern.cells);
  const uint64_t pegs = layout.IndexOf(pattern.pegs);
  const uint64_t lanes = uint64_t{1} << layout.lane_bits();
  return {{cells % lanes, pegs % lanes}, {cells / lanes, pegs / lanes}};
}

struct SplitJump {
  SplitPattern before;
  SplitPattern landing;
  int32_t points;
};

Lanes Where(Pattern pattern, int32_t score) {
  Lanes lanes;
  for (int lane = 0; lane < kMaxRowLanes; ++lane) {
    lanes[lane] = pattern.Matches(lane) ? score : kUnreachableInTable;
  }
  return lanes;
}

RowJump RowPart(const SplitJump& jump) {
  return {~jump.before.row.pegs, jump.landing.row.pegs, jump.points};
}

// A lane where the jump is not legal reads a board with no more pegs than its own, so what it adds
// to kUnreachableInTable is no more than a whole game's points.
LaneJump WithLanes(const SplitJump& jump, int vector_lanes) {
  const auto source = [&](uint64_t lane) {
    return static_cast<uint32_t>((lane & ~jump.before.lane.pegs) | jump.landing.lane.pegs);
  };
  LaneJump result = {Where(jump.before.lane, jump.points), {}, {}, RowPart(jump)};
  for (int lane = 0; lane < vector_lanes; ++lane) {
    result.shuffle[lane] = static_cast<int32_t>(source(lane) % vector_lanes);
  }
  for (int vector = 0; vector < kMaxRowVectors; ++vector) {
    result.offsets[vector] = source(vector * vector_lanes) / vector_lanes * vector_lanes;
  }
  return result;
}

template <typename Jump, typename Convert>
std::vector<JumpGroup<Jump>> Group(std::span<const SplitJump> jumps, Convert convert) {
  std::vector<JumpGroup<Jump>> groups;
  for (size_t first = 0; first < jumps.size(); first += 64) {
    const auto some = jumps.subspan(first, std::min<size_t>(64, jumps.size() - first));
    std::vector<Jump> converted(some.size());
    std::ranges::transform(some, converted.begin(), convert);
    std::vector<Pattern> needs(some.size());
    std::ranges::transform(some, needs.begin(),
                           [](const SplitJump& jump) { return jump.before.row; });
    groups.push_back({std::move(converted), Blocked<ShortBitMap>(needs)});
  }
  return groups;
}

}  // namespace

Recurrence::Recurrence(const Game& game, const Layout& layout, int vector_lanes) {
  std::vector<SplitJump> in_rows;
  std::vector<SplitJump> in_lanes;
  for (const Move move : game.shape().jumps()) {
    const SplitJump jump = {Split(layout, PatternToJump(game.rules(), move)),
                            Split(layout, {move.filled(), move.filled()}), game.Points(move)};
    // The cell jumped over is in the row, so a jump never reads the row that it fills.
    assert(jump.before.row.pegs != 0);
    ((jump.before.lane.pegs | jump.landing.lane.pegs) == 0 ? in_rows : in_lanes).push_back(jump);
  }
  row_jumps = Group<RowJump>(in_rows, RowPart);
  lane_jumps = Group<LaneJump>(in_lanes, [&](const SplitJump& jump) {
    return WithLanes(jump, std::min(vector_lanes, 1 << layout.lane_bits()));
  });

  const SplitPattern to_stop = Split(layout, PatternToStop(game));
  stop_rows = to_stop.row;
  stop = Where(to_stop.lane, 0);
  never.fill(kUnreachableInTable);
}

}  // namespace pegbox::pegs

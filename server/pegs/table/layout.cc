#include "pegs/table/layout.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace pegbox::pegs {
namespace {

using Ranks = std::array<int, kMaxCells>;

// A jump from a lane cell may leave a row with as many pegs as before, so the cell jumped over must
// outrank the cell landed on. There are no such ranks when lane cells end a line of four.
std::optional<Ranks> RankCells(const Shape& shape, Board lanes) {
  Ranks ranks{};
  for (int round = 0; round < kMaxCells; ++round) {
    bool settled = true;
    for (const Move jump : shape.jumps()) {
      if (!lanes.Has(jump.from) || lanes.Has(jump.to)) continue;
      if (ranks[Index(jump.over)] > ranks[Index(jump.to)]) continue;
      ranks[Index(jump.over)] = ranks[Index(jump.to)] + 1;
      settled = false;
    }
    if (settled) return ranks;
  }
  return std::nullopt;
}

// The first cell of a shape is never jumped over, and alone it can always be ranked.
std::pair<Board, Ranks> ChooseLanes(const Shape& shape, int max_lane_bits) {
  uint64_t candidates = shape.FullBoard().pegs;
  for (const Move jump : shape.jumps()) candidates &= ~Bit(jump.over);

  Board lanes;
  Ranks ranks{};
  for (; candidates != 0 && lanes.peg_count() < max_lane_bits; candidates &= candidates - 1) {
    const Board more = {lanes.pegs | Bit(FirstCell(candidates))};
    if (const std::optional<Ranks> ranked = RankCells(shape, more)) {
      lanes = more;
      ranks = *ranked;
    }
  }
  return {lanes, ranks};
}

}  // namespace

Layout Layout::Of(const Shape& shape, int max_lane_bits) {
  const auto [lanes, ranks] = ChooseLanes(shape, max_lane_bits);
  // With this added to every rank, any two cells together are higher than any one.
  const int base = std::ranges::max(ranks) + 1;

  BitMap::Images bits{};
  std::vector<int> heights;
  int lanes_placed = 0;
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    if (lanes.Has(static_cast<Cell>(cell))) {
      bits[cell] = uint64_t{1} << lanes_placed++;
    } else {
      bits[cell] = uint64_t{1} << (lanes.peg_count() + heights.size());
      heights.push_back(base + ranks[cell]);
    }
  }
  return {lanes.peg_count(), BitMap(bits), std::move(heights)};
}

}  // namespace pegbox::pegs

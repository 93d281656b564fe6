#include "server/games/pegs/table/layout.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <optional>
#include <utility>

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
Board ChooseLanes(const Shape& shape, int max_lane_bits) {
  uint64_t candidates = shape.FullBoard().pegs;
  for (const Move jump : shape.jumps()) candidates &= ~Bit(jump.over);

  Board lanes;
  for (; candidates != 0 && lanes.peg_count() < max_lane_bits; candidates &= candidates - 1) {
    const Board more = {lanes.pegs | Bit(FirstCell(candidates))};
    if (RankCells(shape, more)) lanes = more;
  }
  return lanes;
}

// Every combination of bits with these heights, sorted into levels, and in order within each.
std::vector<std::vector<uint32_t>> ByLevel(std::span<const int> heights) {
  std::vector<std::vector<uint32_t>> levels(std::reduce(heights.begin(), heights.end()) + 1);
  levels[0] = {0};
  for (size_t bit = 0; bit < heights.size(); ++bit) {
    for (auto level = std::ssize(levels) - 1; level >= heights[bit]; --level) {
      const std::vector<uint32_t>& without = levels[level - heights[bit]];
      std::vector<uint32_t>& with = levels[level];
      with.resize(with.size() + without.size());
      std::ranges::transform(without, with.end() - std::ssize(without),
                             [bit](uint32_t bits) { return bits | 1U << bit; });
    }
  }
  return levels;
}

}  // namespace

bool Layout::CanOrder(const Shape& shape, Board lanes) {
  return RankCells(shape, lanes).has_value();
}

Layout::Layout(const Shape& shape, int max_lane_bits)
    : Layout(shape, ChooseLanes(shape, max_lane_bits)) {
  assert(lane_bits_ >= 1 && lane_bits_ <= max_lane_bits);
}

Layout::Layout(const Shape& shape, Board lanes) {
  const Ranks ranks = RankCells(shape, lanes).value();
  // With this added to every rank, any two cells together are higher than any one.
  const int base = std::ranges::max(ranks) + 1;

  ShortBitMap::Images bits{};
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    if (lanes.Has(static_cast<Cell>(cell))) {
      bits[cell] = uint64_t{1} << lane_bits_++;
    } else {
      bits[cell] = uint64_t{1} << (lanes.peg_count() + heights_.size());
      heights_.push_back(base + ranks[cell]);
    }
  }
  index_ = ShortBitMap(bits);
  assert(index_(shape.FullBoard().pegs) == shape.FullBoard().pegs);

  uint32_t place = 0;
  for (const std::vector<uint32_t>& level : ByLevel(HeightsInBlock())) {
    for (const uint32_t row : level) moves_[row] = static_cast<uint16_t>(row ^ place++);
  }
  assert(place == 1U << HeightsInBlock().size());
}

std::span<const int> Layout::HeightsInBlock() const {
  return std::span(heights_).first(std::min(heights_.size(), kBlockBits));
}

void Layout::ForEachLevel(const std::function<void(std::span<const Run>)>& visit) const {
  const auto rows = ByLevel(HeightsInBlock());
  const auto blocks = ByLevel(std::span(heights_).subspan(HeightsInBlock().size()));
  for (size_t level = 0; level < rows.size() + blocks.size() - 1; ++level) {
    std::vector<Run> runs;
    for (size_t of_block = 0; of_block < blocks.size() && of_block <= level; ++of_block) {
      if (level - of_block >= rows.size() || rows[level - of_block].empty()) continue;
      for (const uint32_t block : blocks[of_block]) {
        runs.push_back({block * kBlockRows, rows[level - of_block]});
      }
    }
    visit(runs);
  }
}

}  // namespace pegbox::pegs

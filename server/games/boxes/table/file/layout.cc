#include "server/games/boxes/table/file/layout.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <tuple>

#include "server/games/boxes/table/file/format.h"

namespace pegbox::boxes {
namespace {

constexpr int kCornerEdges = 2 * kCorners;

constexpr int CornerEdgesOf(int block) {
  int edges = 0;
  for (int corner = 0; corner < kCorners; ++corner) edges += CornerCount(block, corner);
  return edges;
}

// The offsets in a row of the positions with some numbers of lane edges and corner edges.
struct RowPart {
  size_t size = 0;
  std::array<uint16_t, size_t{6} * 19> offsets{};  // The most lanes, times the most blocks.

  std::span<const uint16_t> span() const { return {offsets.data(), size}; }
};

constexpr auto kRowParts = [] {
  std::array<std::array<RowPart, kCornerEdges + 1>, kLaneEdges + 1> parts{};
  for (int block = 0; block < kCornerBlocks; ++block) {
    for (unsigned lane = 0; lane < kBlockLanes; ++lane) {
      RowPart& part = parts[std::popcount(lane)][CornerEdgesOf(block)];
      part.offsets[part.size++] = static_cast<uint16_t>(block * kBlockLanes + lane);
    }
  }
  return parts;
}();

template <typename Range, typename Value>
size_t RankIn(const Range& sorted, Value value) {
  const auto found = std::ranges::lower_bound(sorted, value);
  assert(found != sorted.end() && *found == value);
  return found - sorted.begin();
}

}  // namespace

FileLayout::FileLayout(const Grid& grid, const Extent& extent) {
  if (!Folding::HasRoom(grid)) {
    levels_.push_back({0, uint64_t{1} << grid.edge_count(), {}});
    return;
  }
  levels_.resize(LastLevel(folding_.emplace(grid)) + 1);
  uint64_t blocks = 0;
  for (int level = level_count() - 1; level >= 0; --level) {
    levels_[level] = LayOut(level, extent);
    levels_[level].first_block = blocks;
    blocks = EndBlock(level);
  }
}

FileLayout::LevelLayout FileLayout::LayOut(int level, const Extent& extent) const {
  LevelLayout laid_out;
  for (int inner = 0; inner <= level; ++inner) {
    const size_t rows = RowsWith(*folding(), inner, level - inner);
    for (int lanes = 0; rows > 0 && lanes <= kLaneEdges; ++lanes) {
      for (int corners = 0; corners <= kCornerEdges; ++corners) {
        if (!extent.Holds(inner + lanes, level - inner + corners)) break;
        laid_out.sections.push_back({inner, lanes, corners, laid_out.value_count});
        laid_out.value_count += rows * kRowParts[lanes][corners].size;
      }
    }
  }
  return laid_out;
}

uint64_t FileLayout::value_count() const {
  uint64_t count = 0;
  for (const LevelLayout& level : levels_) count += level.value_count;
  return count;
}

uint64_t FileLayout::EndBlock(int level) const {
  return FirstBlock(level) + (levels_[level].value_count + kValuesPerBlock - 1) / kValuesPerBlock;
}

int FileLayout::LevelOf(uint64_t block) const {
  assert(block < block_count());
  int level = 0;
  while (FirstBlock(level) > block) ++level;
  return level;
}

size_t FileLayout::ValuesIn(uint64_t block) const {
  const LevelLayout& level = levels_[LevelOf(block)];
  return std::min(kValuesPerBlock,
                  level.value_count - (block - level.first_block) * kValuesPerBlock);
}

size_t FileLayout::RankOfInnerKey(uint32_t key) const {
  const int edges = std::popcount(key);
  InnerKeys& list = inner_keys_[edges];
  std::call_once(list.once, [&] { list.keys = folding()->ListInnerKeys(edges); });
  return RankIn(list.keys, key);
}

FileLayout::Place FileLayout::PlaceOf(uint64_t drawn) const {
  if (!folding_) return {drawn / kValuesPerBlock, drawn % kValuesPerBlock};

  const Folding::Parts parts = folding_->Split(drawn);
  const auto [inner_key, symmetry] = folding_->Least(parts.inner);
  const int border_edges = std::popcount(parts.border);
  const uint64_t row = RankOfInnerKey(inner_key) * folding_->BorderKeys(border_edges).size() +
                       folding_->BorderRank(symmetry, parts.border);

  const auto counts_of = [](const Section& section) {
    return std::tuple(section.inner_key_edges, section.lane_edges, section.corner_edges);
  };
  const std::tuple counts(std::popcount(inner_key),
                          std::popcount(static_cast<unsigned>(parts.lane)),
                          CornerEdgesOf(parts.block));
  const LevelLayout& level = levels_[std::popcount(inner_key) + border_edges];
  const auto section = std::ranges::lower_bound(level.sections, counts, {}, counts_of);
  assert(section != level.sections.end() && counts_of(*section) == counts);

  const Folding::View& view = folding_->view(symmetry);
  const std::span offsets = kRowParts[section->lane_edges][section->corner_edges].span();
  const uint64_t value =
      section->start + row * offsets.size() +
      RankIn(offsets, view.blocks[parts.block] * kBlockLanes + view.lanes[parts.lane]);
  return {level.first_block + value / kValuesPerBlock, value % kValuesPerBlock};
}

void FileLayout::Gather(uint64_t block, const RowIndex& index, const int8_t* margins,
                        std::span<int8_t> values) const {
  assert(folding_ && values.size() == ValuesIn(block));
  const int level = LevelOf(block);
  const std::vector<Section>& sections = levels_[level].sections;
  uint64_t next = (block - FirstBlock(level)) * kValuesPerBlock;
  for (auto section = std::ranges::upper_bound(sections, next, {}, &Section::start) - 1;
       !values.empty(); ++section) {
    const std::span offsets = kRowParts[section->lane_edges][section->corner_edges].span();
    const size_t end_row = index.FirstRow(level, section->inner_key_edges + 1);
    size_t row =
        index.FirstRow(level, section->inner_key_edges) + (next - section->start) / offsets.size();
    // Only a block's first row can have begun in the block before.
    size_t skipped = (next - section->start) % offsets.size();
    for (; row < end_row && !values.empty(); ++row, skipped = 0) {
      const size_t count = std::min(values.size(), offsets.size() - skipped);
      const int8_t* const of_row = margins + row * kRowBytes;
      for (size_t i = 0; i < count; ++i) values[i] = ValueOfMargin(of_row[offsets[skipped + i]]);
      values = values.subspan(count);
      next += count;
    }
  }
}

}  // namespace pegbox::boxes

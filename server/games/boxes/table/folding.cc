#include "server/games/boxes/table/folding.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace pegbox::boxes {
namespace {

// The corner whose box lies beside the edge, or -1.
int CornerBeside(const Grid& grid, Edge edge) {
  const auto [one, other] = grid.BoxesOf(edge);
  for (int corner = 0; corner < kCorners; ++corner) {
    const Box box = Folding::CornerBox(grid, corner);
    if (box == one || box == other) return corner;
  }
  return -1;
}

bool IsOnBorder(const Grid& grid, Edge edge) { return grid.BoxesOf(edge)[1] == Box::kOutside; }

// The inner edges, as the sets that the symmetries exchange: the smallest sets first, and equal
// ones in the order of their first edges.
std::vector<EdgeSet> InnerOrbits(const Grid& grid) {
  std::vector<EdgeSet> orbits;
  for (const Edge edge : grid.edges()) {
    EdgeSet orbit;
    for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
      orbit.Add(Image(grid, symmetry, edge));
    }
    if (*orbit.begin() == edge && !IsOnBorder(grid, edge)) orbits.push_back(orbit);
  }
  std::ranges::stable_sort(orbits, {}, &EdgeSet::size);
  return orbits;
}

// The bit that each bit of a key lands on, as a mask.
std::vector<uint32_t> BitImages(const Grid& grid, int symmetry, std::span<const Edge> edges) {
  std::vector<uint32_t> images;
  images.reserve(edges.size());
  for (const Edge edge : edges) {
    const auto image = std::ranges::find(edges, Image(grid, symmetry, edge));
    assert(image != edges.end());
    images.push_back(1U << (image - edges.begin()));
  }
  return images;
}

Folding::View ViewUnder(const Grid& grid, int symmetry, std::span<const Edge> lane_edges) {
  Folding::View view{};
  for (int corner = 0; corner < kCorners; ++corner) {
    const Box image = Image(grid, symmetry, Folding::CornerBox(grid, corner));
    int landing = 0;
    while (Folding::CornerBox(grid, landing) != image) ++landing;
    for (int block = 0; block < kCornerBlocks; ++block) {
      view.blocks[block] +=
          static_cast<uint8_t>(CornerCount(block, corner) * kCornerStride[landing]);
    }
  }
  const BitSums<uint32_t> lane_image(BitImages(grid, symmetry, lane_edges));
  for (int lane = 0; lane < kBlockLanes; ++lane) {
    view.lanes[lane] = static_cast<int8_t>(lane_image(lane));
  }
  return view;
}

// For each number of edges, how many keys are the least of their images. By Burnside's lemma that
// is the mean, over the symmetries, of how many keys each one fixes; and a key is fixed when it has
// all or none of each cycle of edges.
std::vector<size_t> CountLeastKeys(const Grid& grid, std::span<const Edge> edges) {
  std::vector<size_t> counts(edges.size() + 1);
  for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
    std::vector<size_t> fixed(counts.size());
    fixed[0] = 1;
    EdgeSet seen;
    for (Edge edge : edges) {
      size_t length = 0;
      for (; !seen.Contains(edge); edge = Image(grid, symmetry, edge), ++length) seen.Add(edge);
      for (size_t n = edges.size(); length > 0 && n >= length; --n) fixed[n] += fixed[n - length];
    }
    for (size_t n = 0; n < counts.size(); ++n) counts[n] += fixed[n];
  }
  for (size_t& count : counts) count /= SymmetryCount(grid);
  return counts;
}

// The next larger number with as many bits set (Gosper's hack). `key` is not 0.
uint32_t NextWithAsManyBits(uint32_t key) {
  const uint32_t carried = key + (key & -key);
  return carried | (key ^ carried) >> (std::countr_zero(key) + 2);
}

}  // namespace

bool Folding::HasRoom(const Grid& grid) {
  return std::min(grid.rows(), grid.columns()) >= 2 && grid.box_count() >= 8;
}

Folding::Folding(const Grid& grid) : grid_(grid) {
  assert(HasRoom(grid) && grid.edge_count() <= kMaxGridEdges);
  SortEdges();
  for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
    inner_images_.emplace_back(BitImages(grid, symmetry, inner_edges_));
    views_[symmetry] = ViewUnder(grid, symmetry, lane_edges_);
  }
  inner_key_counts_ = CountLeastKeys(grid, inner_edges_);
  RankBorderKeys();
}

// Table files depend on the order of the edges in each set: see docs/formats.md.
void Folding::SortEdges() {
  std::vector<uint64_t> weights(grid_.edge_count());
  const auto add = [&](Edge edge, std::vector<Edge>& edges, int shift) {
    weights[Index(edge)] = uint64_t{1} << (shift + edges.size());
    edges.push_back(edge);
  };

  // The lanes take the last orbit of four that touches no corner box. On 2x4, which has none, they
  // take both orbits of two.
  const std::vector<EdgeSet> orbits = InnerOrbits(grid_);
  const EdgeSet* last_of_four = nullptr;
  for (const EdgeSet& orbit : orbits) {
    if (orbit.size() == kLaneEdges && CornerBeside(grid_, *orbit.begin()) < 0)
      last_of_four = &orbit;
  }
  for (const EdgeSet& orbit : orbits) {
    const bool is_for_lanes =
        last_of_four != nullptr ? &orbit == last_of_four : CornerBeside(grid_, *orbit.begin()) < 0;
    for (const Edge edge : orbit) {
      add(edge, is_for_lanes ? lane_edges_ : inner_edges_, is_for_lanes ? 0 : kInnerShift);
    }
  }
  assert(lane_edges_.size() == kLaneEdges);

  for (const Edge edge : grid_.edges()) {
    if (!IsOnBorder(grid_, edge)) continue;
    if (const int corner = CornerBeside(grid_, edge); corner >= 0) {
      weights[Index(edge)] = kCornerStride[corner] << kBlockShift;
    } else {
      add(edge, border_edges_, kBorderShift);
    }
  }
  parts_ = BitSums(std::move(weights));
}

void Folding::RankBorderKeys() {
  const uint32_t key_count = 1U << border_bits();
  border_keys_.resize(border_bits() + 1);
  for (uint32_t key = 0; key < key_count; ++key) {
    std::vector<uint16_t>& keys = border_keys_[std::popcount(key)];
    border_ranks_.push_back(static_cast<uint16_t>(keys.size()));
    keys.push_back(static_cast<uint16_t>(key));
  }
  for (int symmetry = 1; symmetry < SymmetryCount(grid_); ++symmetry) {
    const BitSums<uint32_t> image(BitImages(grid_, symmetry, border_edges_));
    for (uint32_t key = 0; key < key_count; ++key)
      border_ranks_.push_back(border_ranks_[image(key)]);
  }
}

Folding::LeastImage Folding::Least(uint32_t inner) const {
  LeastImage least = {inner, 0};
  for (size_t symmetry = 1; symmetry < inner_images_.size(); ++symmetry) {
    const uint32_t image = inner_images_[symmetry](inner);
    if (image < least.inner) least = {image, static_cast<int>(symmetry)};
  }
  return least;
}

std::vector<uint32_t> Folding::ListInnerKeys(int edges) const {
  if (edges == 0) return {0};
  std::vector<uint32_t> keys;
  keys.reserve(InnerKeyCount(edges));
  for (uint32_t key = (1U << edges) - 1; key >> inner_bits() == 0; key = NextWithAsManyBits(key)) {
    const auto lessens = [key](const BitSums<uint32_t>& image) { return image(key) < key; };
    if (std::none_of(inner_images_.begin() + 1, inner_images_.end(), lessens)) keys.push_back(key);
  }
  assert(keys.size() == InnerKeyCount(edges));
  return keys;
}

}  // namespace pegbox::boxes

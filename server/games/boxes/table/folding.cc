#include "server/games/boxes/table/folding.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace pegbox::boxes {
namespace {

// Only the quarter turns are not their own inverses.
constexpr std::array<uint32_t, kMaxSymmetries> kInverse = {0, 1, 2, 3, 4, 6, 5, 7};

// The corner whose outer edge this is, or -1.
int CornerOf(const Grid& grid, Edge edge) {
  const auto [box, other] = grid.BoxesOf(edge);
  for (int corner = 0; corner < kCorners; ++corner) {
    if (other == Box::kOutside && box == Folding::CornerBox(grid, corner)) return corner;
  }
  return -1;
}

std::vector<Edge> KeyEdges(const Grid& grid) {
  std::vector<Edge> edges;
  for (const Edge edge : grid.edges()) {
    if (CornerOf(grid, edge) < 0) edges.push_back(edge);
  }
  return edges;
}

// For each byte of a mask, the sum of `weights` over the bits set in it.
template <typename Sum>
std::vector<std::array<Sum, 256>> SumsByByte(std::vector<Sum> weights) {
  std::vector<std::array<Sum, 256>> sums((weights.size() + 7) / 8);
  weights.resize(sums.size() * 8);
  for (size_t byte = 0; byte < sums.size(); ++byte) {
    for (unsigned bits = 1; bits < 256; ++bits) {
      sums[byte][bits] = sums[byte][bits & (bits - 1)] + weights[byte * 8 + std::countr_zero(bits)];
    }
  }
  return sums;
}

template <typename Sum>
Sum SumOver(const std::vector<std::array<Sum, 256>>& sums, uint64_t mask) {
  Sum sum = 0;
  for (const auto& of_byte : sums) {
    sum += of_byte[mask & 255];
    mask >>= 8;
  }
  return sum;
}

// The key bit that each key bit lands on, as a mask.
std::vector<int32_t> BitImages(const Grid& grid, int symmetry, const std::vector<Edge>& edges) {
  std::vector<int32_t> images;
  images.reserve(edges.size());
  for (const Edge edge : edges) {
    const auto image = std::find(edges.begin(), edges.end(), Image(grid, symmetry, edge));
    images.push_back(1 << (image - edges.begin()));
  }
  return images;
}

// Lists the keys that get a row: each is the least of its images.
class LeastKeys {
 public:
  using Images = std::array<int32_t, kMaxSymmetries>;

  LeastKeys(const Grid& grid, const std::vector<Edge>& edges) {
    for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
      images_.push_back(SumsByByte(BitImages(grid, symmetry, edges)));
    }
  }

  // Calls visit(key, images) for those in a range that starts at a multiple of 256.
  template <typename Visit>
  void ForEach(int32_t begin, int32_t end, Visit visit) const {
    for (int32_t high = begin; high < end; high += 256) {
      Images of_high{};
      std::array<int32_t, 256> beaten{};
      for (size_t s = 1; s < images_.size(); ++s) {
        of_high[s] = SumOver(images_[s], high);
        for (int low = 0; low < 256; ++low) {
          beaten[low] |= of_high[s] + images_[s][0][low] < high + low ? 1 : 0;
        }
      }
      of_high[0] = high;
      for (int low = 0; low < std::min(256, end - high); ++low) {
        if (beaten[low] != 0) continue;
        Images images{};
        for (size_t s = 0; s < images_.size(); ++s) images[s] = of_high[s] + images_[s][0][low];
        visit(static_cast<uint32_t>(high + low), images);
      }
    }
  }

 private:
  std::vector<std::vector<std::array<int32_t, 256>>> images_;
};

}  // namespace

Box Folding::CornerBox(const Grid& grid, int corner) { return Image(grid, corner, Box{0}); }

// Burnside's lemma: the mean over the symmetries of how many keys each one fixes.
size_t Folding::RowCount(const Grid& grid) {
  const std::vector<Edge> edges = KeyEdges(grid);
  size_t fixed_keys = 0;
  for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
    EdgeSet seen;
    int cycles = 0;
    for (Edge edge : edges) {
      cycles += seen.Contains(edge) ? 0 : 1;
      for (; !seen.Contains(edge); edge = Image(grid, symmetry, edge)) seen.Add(edge);
    }
    fixed_keys += size_t{1} << cycles;
  }
  return fixed_keys / SymmetryCount(grid);
}

size_t Folding::BytesFor(const Grid& grid) {
  return RowCount(grid) * sizeof(uint32_t) + (sizeof(Place) << KeyBits(grid));
}

Folding::Folding(const Grid& grid, Worker& worker)
    : key_edges_(KeyEdges(grid)),
      keys_(RowCount(grid) * sizeof(uint32_t)),
      places_(sizeof(Place) << KeyBits(grid)) {
  std::vector<uint64_t> weights;
  int key_bit = 0;
  for (const Edge edge : grid.edges()) {
    const int corner = CornerOf(grid, edge);
    weights.push_back(corner < 0 ? uint64_t{256} << key_bit++ : kCornerStride[corner]);
  }
  key_and_lane_of_byte_ = SumsByByte(weights);
  NumberRows(grid, worker);
  assert(first_row_with_.back() == RowCount(grid));
}

// A counting sort of the least keys by their number of edges, in steps that threads can share.
void Folding::NumberRows(const Grid& grid, Worker& worker) {
  const LeastKeys least_keys(grid, key_edges_);
  const int step_bits = std::min(KeyBits(grid), 16);
  const size_t steps = size_t{1} << (KeyBits(grid) - step_bits);
  const auto for_each_row = [&](auto visit) {
    ShareSteps(worker, steps, [&](size_t step) {
      const auto begin = static_cast<int32_t>(step << step_bits);
      least_keys.ForEach(begin, begin + (1 << step_bits),
                         [&](uint32_t key, const auto& images) { visit(step, key, images); });
    });
  };

  struct alignas(64) Counters : std::array<uint32_t, kMaxKeyBits + 1> {};
  std::vector<Counters> next_row(steps);
  for_each_row(
      [&](size_t step, uint32_t key, const auto&) { ++next_row[step][std::popcount(key)]; });
  uint32_t rows = 0;
  for (int edges = 0; edges <= KeyBits(grid); ++edges) {
    first_row_with_.push_back(rows);
    for (Counters& of_step : next_row) rows += std::exchange(of_step[edges], rows);
  }
  first_row_with_.push_back(rows);

  const int symmetries = SymmetryCount(grid);
  for_each_row([&](size_t step, uint32_t key, const LeastKeys::Images& images) {
    const uint32_t row = next_row[step][std::popcount(key)]++;
    keys_.As<uint32_t>()[row] = key;
    for (int s = 0; s < symmetries; ++s) {
      places_.As<Place>()[images[s]] = {row & 0x1fffffff, kInverse[s] & 7};
    }
  });
}

size_t Folding::OffsetOf(uint64_t drawn) const {
  const uint64_t key_and_lane = SumOver(key_and_lane_of_byte_, drawn);
  const Place place = PlaceOfKey(static_cast<uint32_t>(key_and_lane >> 8));
  assert(place.row < first_row_with_.back() && (key_and_lane & 255) < kFoldedRowLanes);
  return size_t{place.row} * kFoldedRowLanes + kLaneImage[place.symmetry][key_and_lane & 255];
}

}  // namespace pegbox::boxes

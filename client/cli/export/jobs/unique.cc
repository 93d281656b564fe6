#include "client/cli/export/jobs/unique.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "server/games/boxes/rules/symmetry.h"

namespace pegbox::client {
namespace {

using boxes::Edge;
using boxes::Grid;
using boxes::Position;

// The drawn edges of a position's least image, and in the last word its grid and rule.
using Key = std::array<uint64_t, 5>;

class Keys {
 public:
  Key Of(const Position& position) {
    const auto [short_side, long_side] =
        std::minmax({position.grid.rows(), position.grid.columns()});
    Key least;
    least.fill(UINT64_MAX);
    for (const Images& images : ImagesOn(position.grid)) {
      Key key = {};
      for (const Edge edge : position.drawn) {
        key[images[Index(edge)] / 64] |= uint64_t{1} << images[Index(edge)] % 64;
      }
      least = std::min(least, key);
    }
    least.back() = short_side << 16 | long_side << 8 | static_cast<int>(position.rules);
    return least;
  }

 private:
  // Where each edge goes.
  using Images = std::array<uint8_t, boxes::kMaxEdges>;

  // Each way to lay the grid on the one of its size that is no taller than it is wide.
  const std::vector<Images>& ImagesOn(const Grid& grid) {
    std::vector<Images>& all = by_size_[{grid.rows(), grid.columns()}];
    for (auto symmetry = static_cast<int>(all.size()); symmetry < SymmetryCount(grid); ++symmetry) {
      Images& images = all.emplace_back();
      for (const Edge edge : grid.edges()) {
        const Edge image = Image(grid, symmetry, edge);
        images[Index(edge)] =
            static_cast<uint8_t>(grid.rows() > grid.columns() ? Transposed(grid, image) : image);
      }
    }
    return all;
  }

  static Edge Transposed(const Grid& grid, Edge edge) {
    const int dot = grid.DotsOf(edge).first - 1;
    const int row = dot / (grid.columns() + 1);
    const int column = dot % (grid.columns() + 1);
    const Grid other(grid.columns(), grid.rows());
    return grid.IsHorizontal(edge) ? other.Vertical(column, row) : other.Horizontal(column, row);
  }

  std::map<std::pair<int, int>, std::vector<Images>> by_size_;
};

// Sorting by a hash brings alike positions together, the earliest first. Their keys then decide.
std::vector<uint32_t> IndexesToKeep(const PositionSource& source) {
  Keys keys;
  std::vector<std::pair<size_t, uint32_t>> hashed(source.count);
  for (uint32_t index = 0; index < source.count; ++index) {
    const Key key = keys.Of(source.at(index));
    hashed[index] = {
        std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key}), index};
  }
  std::ranges::sort(hashed);
  std::vector<uint32_t> kept;
  std::vector<Key> with_this_hash;
  for (size_t i = 0; i < hashed.size(); ++i) {
    const auto [hash, index] = hashed[i];
    if (i == 0 || hashed[i - 1].first != hash) with_this_hash.clear();
    const bool is_last = i + 1 == hashed.size() || hashed[i + 1].first != hash;
    if (!is_last || !with_this_hash.empty()) {
      const Key key = keys.Of(source.at(index));
      if (std::ranges::find(with_this_hash, key) != with_this_hash.end()) continue;
      with_this_hash.push_back(key);
    }
    kept.push_back(index);
  }
  std::ranges::sort(kept);
  return kept;
}

}  // namespace

PositionSource WithoutRepeats(PositionSource source) {
  if (source.count > kMaxUniquePositions) {
    throw InvalidArgument("--unique takes at most {} positions, and there are {}",
                          kMaxUniquePositions, source.count);
  }
  std::vector<uint32_t> kept = IndexesToKeep(source);
  if (!source.ids.empty()) {
    for (size_t i = 0; i < kept.size(); ++i) std::swap(source.ids[i], source.ids[kept[i]]);
    source.ids.resize(kept.size());
  }
  source.description += ", unique";
  source.count = kept.size();
  source.at = [at = std::move(source.at), kept = std::move(kept)](uint64_t index) {
    return at(kept[index]);
  };
  return source;
}

}  // namespace pegbox::client

#include "client/cli/export/jobs/unique.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "server/games/boxes/rules/symmetry.h"

namespace pegbox::client {
namespace {

using boxes::Position;

size_t HashOf(const Position& position) {
  const std::string_view drawn(reinterpret_cast<const char*>(&position.drawn),
                               sizeof position.drawn);
  return std::hash<std::string_view>()(drawn) + position.grid.edge_count();
}

// Sorting by a hash brings alike positions together, the earliest first. Their least images then
// decide.
std::vector<uint32_t> IndexesToKeep(const PositionSource& source) {
  std::vector<std::pair<size_t, uint32_t>> hashed(source.count);
  for (uint32_t index = 0; index < source.count; ++index) {
    hashed[index] = {HashOf(LeastImage(source.at(index))), index};
  }
  std::ranges::sort(hashed);
  std::vector<uint32_t> kept;
  std::vector<Position> with_this_hash;
  for (size_t i = 0; i < hashed.size(); ++i) {
    const auto [hash, index] = hashed[i];
    if (i == 0 || hashed[i - 1].first != hash) with_this_hash.clear();
    const bool is_last = i + 1 == hashed.size() || hashed[i + 1].first != hash;
    if (!is_last || !with_this_hash.empty()) {
      const Position key = LeastImage(source.at(index));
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
  const auto shared = std::make_shared<const std::vector<uint32_t>>(IndexesToKeep(source));
  const std::vector<uint32_t>& kept = *shared;
  if (!source.ids.empty()) {
    for (size_t i = 0; i < kept.size(); ++i) std::swap(source.ids[i], source.ids[kept[i]]);
    source.ids.resize(kept.size());
  }
  source.description += ", unique";
  source.count = kept.size();
  source.at = [at = std::move(source.at), shared](uint64_t index) { return at((*shared)[index]); };
  if (source.ply_at) {
    source.ply_at = [at = std::move(source.ply_at), shared](uint64_t index) {
      return at((*shared)[index]);
    };
  }
  return source;
}

}  // namespace pegbox::client

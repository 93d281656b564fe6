// An LRU cache of the move bounds that recent analyses proved. The transposition table keeps the
// work behind those bounds, but may evict any one entry, so without this cache a repeated call
// could say less than the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// One cache serves a whole process, and takes at most 2 MiB. Thread-safe.
class RecentAnalyses {
 public:
  static constexpr size_t kMaxPositions = 1024;

  // `moves` has bounds for each undrawn edge, lowest number first. Intersects `moves` with the
  // cached bounds, and leaves the result in both.
  void Exchange(const Position& position, std::vector<Bounds>& moves);

 private:
  struct Entry {
    Position position;
    std::vector<Bounds> moves;
    uint64_t last_use;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
  uint64_t uses_ = 0;
};

}  // namespace pegbox::boxes

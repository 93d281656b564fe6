// What the latest analyses proved. The transpositions keep the work behind it, but may evict any
// one entry, so without this a repeated call could say less than the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// One serves a whole process. It forgets the position that has gone unasked the longest, and takes
// at most 2 MiB. Thread-safe.
class RecentAnalyses {
 public:
  static constexpr size_t kMaxPositions = 1024;

  // `moves` has bounds for each undrawn edge, lowest number first. Tightens both them and what is
  // kept for the position, each by the other.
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

// LRU caches of what recent calls found: the move bounds that they proved, and their search trees.
// The transposition table keeps the work behind those bounds, but may evict any one entry, so
// without this a repeated call could say less than the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "server/games/boxes/analysis/tree/search_tree.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// One cache serves a whole process, and takes about 18 MiB at most. Thread-safe.
class RecentAnalyses {
 public:
  static constexpr size_t kMaxPositions = 1024;
  // The trees' memory: in all, and for one.
  static constexpr size_t kTreeBytes = size_t{16} << 20;
  static constexpr size_t kBytesPerTree = kTreeBytes / 8;

  // `moves` has bounds for each undrawn edge, lowest number first. Intersects `moves` with the
  // cached bounds, and leaves the result in both.
  void Exchange(const Position& position, std::vector<Bounds>& moves);
  // The cached bounds in that form, or an empty list.
  std::vector<Bounds> Find(const Position& position);

  // Counts more work on a position that Exchange() has put in. Returns the nodes of all calls.
  uint64_t AddWork(const Position& position, uint64_t nodes);

  // Takes out the tree that has visited the position most, or returns null if none has it.
  std::unique_ptr<SearchTree> TakeTree(const Position& position, int lead);
  // Puts in a tree, and drops the oldest ones that no longer fit.
  void KeepTree(std::unique_ptr<SearchTree> tree);

 private:
  struct Entry {
    Position position;
    std::vector<Bounds> moves;
    uint64_t last_use;
    uint64_t nodes = 0;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
  uint64_t uses_ = 0;
  std::deque<std::unique_ptr<SearchTree>> trees_;  // The newest comes first.
};

}  // namespace pegbox::boxes

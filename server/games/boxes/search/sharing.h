// How the threads of one search avoid repeating each other's work, beyond sharing transpositions.
#pragma once

#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/transpositions/transpositions.h"

namespace pegbox::boxes {

// The nodes that some thread is searching, so that the others can try another move first (Weill's
// ABDADA). A mistake here changes only the order of moves, so a hash is enough to identify a node.
class BusyNodes {
 public:
  bool Has(const Key& key) { return SlotOf(key).load(std::memory_order_relaxed) == Tag(key); }
  void Enter(const Key& key) { SlotOf(key).store(Tag(key), std::memory_order_relaxed); }
  void Leave(const Key& key) { SlotOf(key).store(0, std::memory_order_relaxed); }

 private:
  static uint32_t Tag(const Key& key) { return key.Hash() | 1; }
  std::atomic<uint32_t>& SlotOf(const Key& key) { return tags_[key.Hash() % tags_.size()]; }

  std::array<std::atomic<uint32_t>, 4096> tags_{};
};

// The nodes on one thread's search path that other threads may be searching too, from the root
// down.
class SharedLine {
 public:
  // `busy` is null for a thread that works alone.
  explicit SharedLine(BusyNodes* busy) : busy_(busy) {}

  bool Shares(int breadth) const { return busy_ != nullptr && breadth >= kBreadthWorthSharing; }
  bool IsBusy(const Key& key) const { return busy_->Has(key); }

  void Enter(KeyedBounds& known, int target) {
    assert(depth_ < kMaxDepth);
    busy_->Enter(known.key);
    nodes_[depth_++] = {&known, target};
  }
  void Leave() {
    assert(depth_ > 0);
    busy_->Leave(nodes_[--depth_].known->key);
    if (decided_depth_ == depth_) decided_depth_ = kNone;
  }

  // Narrows the bounds of these nodes by what other threads have stored.
  void CatchUp(const Transpositions& transpositions) {
    for (int depth = 0; depth < depth_ && !decided_elsewhere(); ++depth) {
      const auto [known, target] = nodes_[depth];
      transpositions.Probe(*known);
      if (known->bounds.Decides(target)) decided_depth_ = depth;
    }
  }
  // Whether CatchUp() found one of these nodes decided, so that the work below it is of no use.
  // Stays true until the thread leaves that node.
  bool decided_elsewhere() const { return decided_depth_ != kNone; }

 private:
  // A narrower node is over too soon for threads to share it.
  static constexpr int kBreadthWorthSharing = 8;
  // Every move draws an edge.
  static constexpr int kMaxDepth = kMaxEdges;
  static constexpr int kNone = -1;

  struct Question {
    KeyedBounds* known;
    int target;
  };

  BusyNodes* const busy_;
  std::array<Question, kMaxDepth> nodes_{};
  int depth_ = 0;
  int decided_depth_ = kNone;
};

}  // namespace pegbox::boxes

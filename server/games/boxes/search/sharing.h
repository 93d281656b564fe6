// What the threads of one search know of each other, beside what they store.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/transpositions.h"

namespace pegbox::boxes {

// The nodes that they are inside, so that each can take another move first (Weill's ABDADA). It is
// only advice, and so may go by a hash.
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

// The shared nodes that one thread is inside, from the root down.
class SharedLine {
 public:
  // `busy` is null for a thread that works alone.
  explicit SharedLine(BusyNodes* busy) : busy_(busy) {}

  bool Shares(int breadth) const { return busy_ != nullptr && breadth >= kBreadthWorthSharing; }
  bool IsBusy(const Key& key) const { return busy_->Has(key); }

  void Enter(Prospect& known, int target) {
    busy_->Enter(known.key);
    nodes_[depth_++] = {&known, target};
  }
  void Leave() {
    busy_->Leave(nodes_[--depth_].known->key);
    if (decided_depth_ == depth_) decided_depth_ = kNone;
  }

  // Narrows the bounds of these nodes by what other threads have stored.
  void CatchUp(const Transpositions& transpositions) {
    for (int depth = 0; depth < depth_ && !overtaken(); ++depth) {
      const auto [known, target] = nodes_[depth];
      transpositions.Narrow(*known);
      if (known->bounds.Show(target)) decided_depth_ = depth;
    }
  }
  // Whether that decided one, so that the work below it is of no use. True until it is left.
  bool overtaken() const { return decided_depth_ != kNone; }

 private:
  // A narrower node is over too soon for threads to share it.
  static constexpr int kBreadthWorthSharing = 10;
  static constexpr int kNone = -1;

  struct Question {
    Prospect* known;
    int target;
  };

  BusyNodes* const busy_;
  std::array<Question, Graph::kMaxEdges> nodes_{};
  int depth_ = 0;
  int decided_depth_ = kNone;
};

}  // namespace pegbox::boxes

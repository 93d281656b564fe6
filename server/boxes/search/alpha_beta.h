// Null-window alpha-beta over either rule's nodes.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "base/worker.h"
#include "boxes/search/graph.h"
#include "boxes/search/node.h"
#include "boxes/search/transpositions.h"

namespace pegbox::boxes {

// Thrown by a search that has expanded all the nodes that it was allowed.
struct OutOfEffort {};

// The nodes that the threads of one search are inside, so that each can take another move first
// (Weill's ABDADA). It is only advice, and so may go by a hash.
class BusyNodes {
 public:
  bool Has(const Key& key) const { return SlotOf(key).load(std::memory_order_relaxed) == Tag(key); }
  void Enter(const Key& key) const { SlotOf(key).store(Tag(key), std::memory_order_relaxed); }
  void Leave(const Key& key) const { SlotOf(key).store(0, std::memory_order_relaxed); }

 private:
  static uint32_t Tag(const Key& key) { return static_cast<uint32_t>(key.Hash()) | 1; }
  std::atomic<uint32_t>& SlotOf(const Key& key) const { return tags_[key.Hash() % tags_.size()]; }

  mutable std::array<std::atomic<uint32_t>, 4096> tags_{};
};

// What the threads of one search have in common.
struct SearchSpace {
  const Graph& graph;
  Context context;
  Transpositions& transpositions;
  BusyNodes* busy = nullptr;  // Null for a thread that works alone.
};

// One thread's search. Every bound that it returns or stores is proven.
template <typename Node>
class AlphaBeta {
 public:
  // `nodes` counts the nodes expanded, and the search throws OutOfEffort when it passes the limit.
  AlphaBeta(const SearchSpace& space, Worker& worker, uint64_t& nodes, uint64_t node_limit)
      : space_(space), worker_(worker), nodes_(nodes), node_limit_(node_limit) {}

  // A move, or the question put to a search, which looks like one.
  struct Move {
    Node node;
    Payoff payoff;
    Transpositions::Slot slot;
    Bounds bounds;  // On the node's margin.

    Bounds MoveBounds() const { return payoff.Apply(bounds); }
  };

  // Looks a move's node up, with no search.
  Move Recall(const Node& node, Payoff payoff) const {
    const auto slot = space_.transpositions.Locate(node.KeyIn(space_.context));
    return {node, payoff, slot, space_.transpositions.Narrow(slot, node.KnownBounds())};
  }

  // Narrows the move's bounds until they show whether it reaches `target`, which has the parity of
  // its margin. Margins step by two, so a node is at most x when it does not reach x + 2.
  void Decide(Move& move, int target) {
    const auto [points, fee] = move.payoff;
    if (fee != 0 && !Shows(move.MoveBounds(), target)) Test(move, target - points - 2 * fee);
    if (!Shows(move.MoveBounds(), target)) Test(move, points - target + 2);
  }

  static bool Shows(Bounds bounds, int target) {
    return bounds.lower >= target || bounds.upper < target;
  }

 private:
  static constexpr uint64_t kNodesPerCheckpoint = 256;
  static constexpr int kLookUpLag = 3;
  // Below this many edges a node is over too soon for threads to share it.
  static constexpr int kEdgesWorthSharing = 16;

  // Narrows the bounds of the move's node until they show whether it reaches `target`.
  void Test(Move& move, int target) {
    move.bounds = space_.transpositions.Narrow(move.slot, move.bounds);
    if (Shows(move.bounds, target)) return;

    const uint64_t nodes_before = nodes_;
    if (++nodes_ % kNodesPerCheckpoint == 0) Checkpoint();
    const bool shared =
        space_.busy != nullptr && std::popcount(move.node.edges()) >= kEdgesWorthSharing;
    if (shared) space_.busy->Enter(move.slot.key);
    const int bound = Expand(move, target, shared);
    if (shared) space_.busy->Leave(move.slot.key);
    (bound >= target ? move.bounds.lower : move.bounds.upper) = bound;
    space_.transpositions.Store(move.slot, move.bounds, nodes_ - nodes_before);
  }

  // A lower bound on the node's margin that is `target` or more, or an upper bound below it.
  int Expand(const Move& parent, int target, bool shared) {
    Move* const moves = top_;
    int best = parent.bounds.lower;  // While below `target`: the most that any move can reach.
    for (int stage = 0; stage < Node::kStages && best < target; ++stage) {
      best = std::max(best, ListMoves(parent.node, stage, target));
      if (best < target) best = std::max(best, TryMoves(parent, moves, target, shared));
      top_ = moves;
    }
    return best;
  }

  // Pushes the stage's moves that need a search, and returns the best bound among the others. All
  // are looked up before any is searched, since one is often known to reach the target already.
  // The look-ups trail the listing, which gives their buckets time to arrive from memory.
  int ListMoves(const Node& node, int stage, int target) {
    Move* end = top_;
    Move* looked_up = top_;
    int best = -kMaxBoxes;
    const auto look_up_next = [&] {
      Move& move = *looked_up++;
      move.bounds = space_.transpositions.Narrow(move.slot, move.bounds);
      best = std::max(best, move.MoveBounds().lower);
    };
    node.ForEachMove(space_.graph, stage, [&](Payoff payoff, auto make) {
      if (const int most = payoff.points + payoff.fee; payoff.fee != 0 && most < target) {
        best = std::max(best, most - ((most + target) & 1));
        return true;
      }
      end->payoff = payoff;
      make(end->node = node);
      end->bounds = end->node.KnownBounds();
      if (const Bounds known = end->MoveBounds(); Shows(known, target)) {
        best = std::max(best, known.lower >= target ? known.lower : known.upper);
      } else {
        end->slot = space_.transpositions.Locate(end->node.KeyIn(space_.context));
        if (++end - looked_up > kLookUpLag) look_up_next();
      }
      return best < target;
    });
    while (looked_up != end && best < target) look_up_next();
    top_ = end;
    return best;
  }

  // Searches from `first` to the top of the stack until a move reaches the target. With other
  // threads, a first pass skips the moves that they are in.
  int TryMoves(const Move& parent, Move* first, int target, bool shared) {
    Move* const end = top_;
    int best = -kMaxBoxes;
    for (bool polite = shared;; polite = false) {
      bool is_eldest = true;
      for (Move* move = first; move != end; ++move) {
        if (!Shows(move->MoveBounds(), target)) {
          if (shared) {
            const Bounds known = space_.transpositions.Narrow(parent.slot, parent.bounds);
            if (known.lower >= target) return known.lower;
          }
          if (!std::exchange(is_eldest, false) && polite && space_.busy->Has(move->slot.key))
            continue;
          Decide(*move, target);
        }
        const Bounds bounds = move->MoveBounds();
        if (bounds.lower >= target) return bounds.lower;
        best = std::max(best, bounds.upper);
      }
      if (!polite) return best;
    }
  }

  void Checkpoint() {
    space_.transpositions.Grow(kNodesPerCheckpoint);
    worker_.Checkpoint();
    if (nodes_ >= node_limit_) throw OutOfEffort{};
  }

  // A node has no more moves than edges, and each move draws one at least.
  static constexpr int kMaxStack = Graph::kMaxEdges * (Graph::kMaxEdges + 1) / 2;

  const SearchSpace space_;
  Worker& worker_;
  uint64_t& nodes_;
  const uint64_t node_limit_;
  struct Free {
    void operator()(Move* p) const { std::allocator<Move>().deallocate(p, kMaxStack); }
  };
  std::unique_ptr<Move, Free> stack_{std::allocator<Move>().allocate(kMaxStack)};
  Move* top_ = stack_.get();
};

}  // namespace pegbox::boxes

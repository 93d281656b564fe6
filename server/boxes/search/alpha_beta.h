// Null-window alpha-beta over either rule's nodes.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

#include "base/worker.h"
#include "boxes/search/effort.h"
#include "boxes/search/move_list.h"
#include "boxes/search/move_order.h"

namespace pegbox::boxes {

// The nodes that the threads of one search are inside, so that each can take another move first
// (Weill's ABDADA). It is only advice, and so may go by a hash.
class BusyNodes {
 public:
  bool Has(const Key& key) { return SlotOf(key).load(std::memory_order_relaxed) == Tag(key); }
  void Enter(const Key& key) { SlotOf(key).store(Tag(key), std::memory_order_relaxed); }
  void Leave(const Key& key) { SlotOf(key).store(0, std::memory_order_relaxed); }

 private:
  static uint32_t Tag(const Key& key) { return static_cast<uint32_t>(key.Hash()) | 1; }
  std::atomic<uint32_t>& SlotOf(const Key& key) { return tags_[key.Hash() % tags_.size()]; }

  std::array<std::atomic<uint32_t>, 4096> tags_{};
};

// One thread's search. Every bound that it finds or stores is proven.
template <typename Node>
class AlphaBeta {
 public:
  // `busy` is null for a thread that works alone.
  AlphaBeta(const SearchSpace& space, BusyNodes* busy, Worker& worker, Effort& effort)
      : space_(space), busy_(busy), worker_(worker), effort_(effort) {}

  // Narrows the move's bounds until they show whether it reaches `target`, which has the parity of
  // its margin. Margins step by two, so a node is at most x when it does not reach x + 2.
  //
  // `expect_refutation` is a guess that some reply holds the move below the target.
  void Decide(Move<Node>& move, int target, bool expect_refutation = true) {
    const auto [points, fee] = move.payoff;
    if (fee != 0 && !move.bounds().Show(target)) Test(move, target - points - 2 * fee, true);
    if (!move.bounds().Show(target)) Test(move, points - target + 2, expect_refutation);
  }

 private:
  static constexpr uint64_t kNodesPerCheckpoint = 256;
  // A narrower node is over too soon for threads to share it.
  static constexpr int kBreadthWorthSharing = 10;
  // When this many moves have failed, the rest probably will too.
  static constexpr int kMovesTriedTogether = 3;

  // Narrows the bounds of the move's node until they show whether it reaches `target`.
  void Test(Move<Node>& move, int target, bool expect_to_reach) {
    move.node_bounds = space_.transpositions.Narrow(move.slot, move.node_bounds);
    if (move.node_bounds.Show(target)) return;

    const uint64_t nodes_before = effort_.nodes;
    if (++effort_.nodes % kNodesPerCheckpoint == 0) Checkpoint();
    const int breadth = move.node.Breadth();
    const bool shared = busy_ != nullptr && breadth >= kBreadthWorthSharing;
    if (shared) busy_->Enter(move.slot.key);
    int best = move.node_bounds.lower;
    for (int stage = 0; stage < Node::kStages && best < target; ++stage) {
      MoveList<Node> moves(space_, move.node, stage, target);
      if (moves.best() < target && expect_to_reach && breadth >= kBreadthWorthOrdering) {
        OrderByOpenReplies(space_, moves, target);
      }
      if (shared) SearchBesideOthers(move, moves, target, expect_to_reach);
      SearchMoves(moves, target, expect_to_reach);
      best = std::max(best, moves.best());
    }
    if (shared) busy_->Leave(move.slot.key);
    (best >= target ? move.node_bounds.lower : move.node_bounds.upper) = best;
    space_.transpositions.Store(move.slot, move.node_bounds, effort_.nodes - nodes_before);
  }

  // Decides moves until one reaches the target.
  void SearchMoves(MoveList<Node>& moves, int target, bool expect_to_reach) {
    for (Move<Node>* move : moves) {
      if (moves.best() >= target) return;
      Decide(*move, target, !std::exchange(expect_to_reach, false));
      moves.Settles(move->bounds(), target);
    }
  }

  // The same among other threads. Where one move should be enough they work on the same one, and
  // where all are likely to be needed each skips those that another is in. It also stops when
  // another thread has shown that the node reaches the target.
  void SearchBesideOthers(const Move<Node>& parent, MoveList<Node>& moves, int target,
                          bool expect_to_reach) {
    const auto is_busy = [&](const Move<Node>* move) { return busy_->Has(move->slot.key); };
    int together = 0;
    if (expect_to_reach) {
      together = kMovesTriedTogether;
      const auto busy = std::find_if(moves.begin(), moves.end(), is_busy);
      if (busy != moves.end()) std::rotate(moves.begin(), busy, busy + 1);
    }
    for (Move<Node>* move : moves) {
      const Bounds known = space_.transpositions.Narrow(parent.slot, parent.node_bounds);
      if (known.lower >= target) moves.Settles(known, target);
      if (moves.best() >= target) return;
      if (--together < 0 && is_busy(move)) continue;
      Decide(*move, target, !std::exchange(expect_to_reach, false));
      moves.Settles(move->bounds(), target);
    }
  }

  void Checkpoint() {
    space_.transpositions.Grow(kNodesPerCheckpoint);
    worker_.Checkpoint();
    if (effort_.nodes >= effort_.limit) throw OutOfEffort{};
  }

  const SearchSpace space_;
  BusyNodes* const busy_;
  Worker& worker_;
  Effort& effort_;
};

}  // namespace pegbox::boxes

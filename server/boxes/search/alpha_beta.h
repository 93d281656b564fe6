// Null-window alpha-beta over either rule.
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
  static uint32_t Tag(const Key& key) { return key.Hash() | 1; }
  std::atomic<uint32_t>& SlotOf(const Key& key) { return tags_[key.Hash() % tags_.size()]; }

  std::array<std::atomic<uint32_t>, 4096> tags_{};
};

// One thread's search. Every bound that it finds or stores is proven.
template <typename Rule>
class AlphaBeta {
 public:
  using Node = typename Rule::Node;

  // `busy` is null for a thread that works alone.
  AlphaBeta(Rule& rule, Transpositions& transpositions, BusyNodes* busy, Worker& worker,
            Effort& effort)
      : rule_(rule),
        transpositions_(transpositions),
        busy_(busy),
        worker_(worker),
        effort_(effort) {}

  // Narrows the bounds of a move that leads to `node` until they show whether it reaches `target`,
  // which has the parity of its margin. Margins step by two, so a node is at most x when it does
  // not reach x + 2.
  //
  // `expect_refutation` is a guess that some reply holds the move below the target.
  void Decide(Move& move, const Node& node, int target, bool expect_refutation = true) {
    const auto [points, fee] = move.payoff;
    if (fee != 0 && !move.bounds().Show(target))
      Test(node, move.next, target - points - 2 * fee, true);
    if (!move.bounds().Show(target)) Test(node, move.next, points - target + 2, expect_refutation);
  }

 private:
  static constexpr uint64_t kNodesPerCheckpoint = 256;
  // A narrower node is over too soon for threads to share it.
  static constexpr int kBreadthWorthSharing = 10;
  // When this many moves have failed, the rest probably will too.
  static constexpr int kMovesTriedTogether = 3;

  // Narrows the node's bounds until they show whether it reaches `target`.
  void Test(const Node& node, Prospect& known, int target, bool expect_to_reach) {
    const uint64_t nodes_before = effort_.nodes;
    if (++effort_.nodes % kNodesPerCheckpoint == 0) Checkpoint();
    const int breadth = node.Breadth();
    const bool shared = busy_ != nullptr && breadth >= kBreadthWorthSharing;
    if (shared) busy_->Enter(known.key);
    MoveList moves(rule_, transpositions_, node, target, expect_to_reach);
    if (moves.best() < target && expect_to_reach && breadth >= Rule::kBreadthWorthOrdering) {
      OrderByOpenReplies(rule_, transpositions_, node, moves, target);
    }
    if (shared) SearchBesideOthers(node, known, moves, target, expect_to_reach);
    SearchMoves(node, moves, target, expect_to_reach);
    if (shared) busy_->Leave(known.key);
    const int best = std::max(known.bounds.lower, moves.best());
    (best >= target ? known.bounds.lower : known.bounds.upper) = best;
    transpositions_.Store(known, effort_.nodes - nodes_before);
  }

  // The search of an earlier move may have decided this one since it was listed.
  Bounds Play(const Node& node, Move& move, int target, bool expect_to_reach) {
    transpositions_.Narrow(move.next);
    if (!move.bounds().Show(target))
      Decide(move, rule_.After(node, move.step), target, !expect_to_reach);
    return move.bounds();
  }

  // Decides moves until one reaches the target.
  void SearchMoves(const Node& node, MoveList& moves, int target, bool expect_to_reach) {
    for (Move* move : moves) {
      if (moves.best() >= target) return;
      moves.Settles(Play(node, *move, target, std::exchange(expect_to_reach, false)), target);
    }
  }

  // The same among other threads. Where one move should be enough they work on the same one, and
  // where all are likely to be needed each skips those that another is in. It also stops when
  // another thread has shown that the node reaches the target.
  void SearchBesideOthers(const Node& node, Prospect known, MoveList& moves, int target,
                          bool expect_to_reach) {
    const auto is_busy = [&](const Move* move) { return busy_->Has(move->next.key); };
    int together = 0;
    if (expect_to_reach) {
      together = kMovesTriedTogether;
      const auto busy = std::find_if(moves.begin(), moves.end(), is_busy);
      if (busy != moves.end()) std::rotate(moves.begin(), busy, busy + 1);
    }
    for (Move* move : moves) {
      if (moves.best() >= target) return;
      transpositions_.Narrow(known);
      if (known.bounds.lower >= target) moves.Settles(known.bounds, target);
      if (moves.best() >= target) return;
      if (--together < 0 && is_busy(move)) continue;
      moves.Settles(Play(node, *move, target, std::exchange(expect_to_reach, false)), target);
    }
  }

  void Checkpoint() {
    transpositions_.Grow(kNodesPerCheckpoint);
    worker_.Checkpoint();
    if (effort_.nodes >= effort_.limit) throw OutOfEffort{};
  }

  Rule& rule_;
  Transpositions& transpositions_;
  BusyNodes* const busy_;
  Worker& worker_;
  Effort& effort_;
};

}  // namespace pegbox::boxes

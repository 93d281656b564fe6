// A node's moves, each with what the transpositions know of it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/rule.h"
#include "server/games/boxes/search/transpositions/transpositions.h"

namespace pegbox::boxes {

// The most moves of a node: one for each link, and one for each of the three kinds of loose part.
inline constexpr int kMaxMoves = Graph::kMaxEdges + 3;

struct Move {
  MoveId move_id;
  Payoff payoff;
  KeyedBounds next;
  const Bucket* bucket;  // Where `next` was looked up.

  [[gnu::always_inline]] Bounds bounds() const { return payoff.Apply(next.bounds); }
};

// Room for the moves of every node in one line of play. Lists lie end to end, since arrays of the
// largest size in each call's frame would compete for the same few sets of the cache.
class MoveStack {
 public:
  MoveStack() {}  // NOLINT(modernize-use-equals-default): leaves the moves uninitialised.
  MoveStack(const MoveStack&) = delete;
  MoveStack& operator=(const MoveStack&) = delete;

 private:
  friend class MoveList;

  // Every move removes a link or a loose part. So a line has at most one node with each number of
  // links, and one more for each loose part, of which there are fewer than the boxes.
  static constexpr int kSize = kMaxMoves * (Graph::kMaxEdges + kMaxBoxes);

  std::array<Move, kSize> moves_;
  std::array<Move*, kSize> open_;
  int used_ = 0;
};

// Generates a node's moves, and keeps the open ones: those not yet known to reach or miss `target`.
class MoveList {
 public:
  // Every move is probed in the transposition table before any is searched, since one is often
  // known to reach the target already (enhanced transposition cutoff). With `expect_to_reach`, the
  // likely moves are probed first, and a cutoff there saves generating the others.
  template <typename Rule>
  MoveList(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
           const typename Rule::Node& node, int target, bool expect_to_reach)
      : stack_(stack), open_(&stack.open_[stack.used_]) {
    assert(stack.used_ + kMaxMoves <= MoveStack::kSize);
    const Transpositions::View view = transpositions.view();
    Move* const first = &stack.moves_[stack.used_];
    Move* listed = first;
    // The fetches come early so that their misses overlap, in the TLB as well as in the caches.
    const auto list = [&](MoveId move_id, Payoff payoff) __attribute__((always_inline)) {
      if (payoff.fee != 0 && payoff.AtBest(target).upper < target) {
        best_ = std::max(best_, payoff.AtBest(target).upper);
        return;
      }
      Move& move = *listed++;
      move.move_id = move_id;
      move.payoff = payoff;
      rule.DescribeChild(node, move_id, move.next);
      move.bucket = &view.BucketFor(move.next.key);
      __builtin_prefetch(move.bucket);
    };

    rule.ForEachLikelyMove(node, list);
    Move* const looked_up = expect_to_reach ? listed : first;
    LookUp({first, looked_up}, target);
    if (best_ < target) {
      rule.ForEachOtherMove(node, list);
      LookUp({looked_up, listed}, target);
    }
    stack.used_ += static_cast<int>(listed - first);
  }
  MoveList(const MoveList&) = delete;
  MoveList& operator=(const MoveList&) = delete;
  ~MoveList() { stack_.used_ = static_cast<int>(open_ - stack_.open_.data()); }

  // The fail-soft value of the decided moves: a lower bound that reaches the target, in which case
  // the list is cut short, or else an upper bound on them all.
  int best() const { return best_; }
  // The move that reaches the target, or null.
  const Move* sufficient() const { return sufficient_; }

  // Counts a move towards best(), if its bounds show whether it reaches the target.
  void Settle(const Move& move, int target) {
    const Bounds bounds = move.bounds();
    if (bounds.lower >= target) {
      best_ = bounds.lower;
      sufficient_ = &move;
    } else if (bounds.upper < target) {
      best_ = std::max(best_, bounds.upper);
    }
  }

  // Stores again the bounds of the moves that are known to miss the target, as if each had taken
  // `nodes` nodes, so that the table does not age them out.
  void Renew(Transpositions& transpositions, int target, uint64_t nodes) const {
    const auto first = static_cast<int>(open_ - stack_.open_.data());
    for (const Move& move : std::span{stack_.moves_}.subspan(first, stack_.used_ - first)) {
      if (move.bounds().upper < target) transpositions.Store(move.next, nodes);
    }
  }

  int size() const { return size_; }
  Move** begin() { return open_; }
  Move** end() { return open_ + size_; }

 private:
  // Whether a move stays open cannot be predicted, so nothing branches on it.
  [[gnu::always_inline]] void LookUp(std::span<Move> batch, int target) {
    int best = best_;
    int size = size_;
    for (Move& move : batch) {
      move.bucket->Probe(move.next);
      const Bounds bounds = move.bounds();
      if (bounds.lower >= target) {
        best = bounds.lower;
        sufficient_ = &move;
        break;
      }
      const int open = bounds.upper >= target ? 1 : 0;
      best = std::max(best, bounds.upper - open * 2 * kMaxBoxes);
      open_[size] = &move;
      size += open;
    }
    best_ = best;
    size_ = size;
  }

  MoveStack& stack_;
  Move** const open_;
  const Move* sufficient_ = nullptr;
  int size_ = 0;
  int best_ = -kMaxBoxes;
};

}  // namespace pegbox::boxes

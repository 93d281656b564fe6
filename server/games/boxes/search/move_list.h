// A node's moves, each with what the transpositions know of it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/rule.h"
#include "server/games/boxes/search/transpositions.h"

namespace pegbox::boxes {

// One for each link, and one for each of the three kinds of loose part.
inline constexpr int kMaxMoves = Graph::kMaxEdges + 3;

struct Move {
  Step step;
  Payoff payoff;
  Prospect next;

  Bounds bounds() const { return payoff.Apply(next.bounds); }
};

// The moves that a search for `target` still has to decide.
class MoveList {
 public:
  // Every move is looked up before any is searched, since one is often known to reach the target
  // already. Where that is expected, it is mostly among the first few, and the rest need no
  // listing.
  template <typename Rule>
  MoveList(Rule& rule, const Transpositions& transpositions, const typename Rule::Node& node,
           int target, bool expect_to_reach) {
    Move* listed = moves_.data();
    Move* looked_up = listed;
    const auto list = [&](Step step, Payoff payoff) {
      if (payoff.fee != 0 && Settles(payoff.AtBest(target), target)) return;
      assert(listed < moves_.data() + moves_.size());
      listed->step = step;
      listed++->payoff = payoff;
    };
    const auto look_up = [&](Move* end) {
      const std::span<Move> batch(std::exchange(looked_up, end), end);
      for (Move& move : batch) rule.Foresee(node, move.step, move.next);
      LookUp(transpositions, batch, target);
    };

    rule.ForEachLikelyMove(node, list);
    if (expect_to_reach) look_up(std::min(listed, looked_up + kFirstFew));
    if (best_ >= target) return;
    rule.ForEachOtherMove(node, list);
    look_up(listed);
  }
  MoveList(const MoveList&) = delete;
  MoveList& operator=(const MoveList&) = delete;

  // Of the moves that are decided: a lower bound that reaches the target, in which case the list is
  // cut short, or else an upper bound on them all.
  int best() const { return best_; }

  // Counts a move's bounds towards best(), if they show whether it reaches the target.
  bool Settles(Bounds bounds, int target) {
    if (!bounds.Show(target)) return false;
    best_ = std::max(best_, bounds.lower >= target ? bounds.lower : bounds.upper);
    return true;
  }

  int size() const { return size_; }
  Move** begin() { return open_.data(); }
  Move** end() { return open_.data() + size_; }

 private:
  static constexpr int kFirstFew = 3;

  // The fetches stand together so that their misses overlap, in the TLB as well as in the caches.
  // Fetching the likely replies' entries a move early as well is no faster.
  // Whether a move stays open cannot be predicted, so nothing branches on it.
  void LookUp(const Transpositions& transpositions, std::span<Move> batch, int target) {
    const Transpositions::View view = transpositions.view();
    std::array<const Bucket*, kMaxMoves> buckets;
    for (size_t i = 0; i < batch.size(); ++i) {
      buckets[i] = &view.BucketFor(batch[i].next.key);
      __builtin_prefetch(buckets[i]);
    }
    int best = best_;
    int size = size_;
    for (size_t i = 0; i < batch.size(); ++i) {
      Move& move = batch[i];
      buckets[i]->Narrow(move.next);
      const Bounds bounds = move.bounds();
      if (bounds.lower >= target) {
        best = bounds.lower;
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

  // Left uninitialised: most nodes use a small part of them.
  std::array<Move, kMaxMoves> moves_;
  std::array<Move*, kMaxMoves> open_;
  int size_ = 0;
  int best_ = -kMaxBoxes;
};

}  // namespace pegbox::boxes

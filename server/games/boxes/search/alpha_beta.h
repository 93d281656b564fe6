// Null-window alpha-beta over either rule.
//
// The search is compiled once, for the baseline CPU: compiling it for AVX2 and BMI2 is no faster.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>

#include "server/base/worker.h"
#include "server/games/boxes/search/effort.h"
#include "server/games/boxes/search/move_list.h"
#include "server/games/boxes/search/move_order.h"
#include "server/games/boxes/search/sharing.h"

namespace pegbox::boxes {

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
        line_(busy),
        worker_(worker),
        effort_(effort) {}

  // Narrows the bounds of a move that leads to `node` until they show whether it reaches `target`,
  // which has the parity of its margin. Margins step by two, so a node is at most x when it does
  // not reach x + 2.
  //
  // `expect_refutation` is a guess that some reply holds the move below the target.
  void Decide(Move& move, const Node& node, int target, bool expect_refutation = true) {
    const auto [points, fee] = move.payoff;
    if (fee != 0 && !move.bounds().Show(target)) {
      Test(node, move.next, target - points - 2 * fee, true);
    }
    if (!move.bounds().Show(target)) Test(node, move.next, points - target + 2, expect_refutation);
  }

 private:
  static constexpr uint64_t kNodesPerCheckpoint = 256;

  // Narrows the node's bounds until they show whether it reaches `target`. Returns early, storing
  // nothing, if another thread has meanwhile decided a node above this one.
  void Test(const Node& node, Prospect& known, int target, bool expect_to_reach) {
    assert(known.bounds.IsValid());
    assert((target - known.bounds.lower) % 2 == 0);
    // A move with a fee asks two questions of its node, and one may be answered already.
    if (known.bounds.Show(target)) return;
    const uint64_t nodes_before = effort_.nodes;
    if (++effort_.nodes % kNodesPerCheckpoint == 0) Checkpoint();
    const int breadth = node.Breadth();
    MoveList moves(rule_, transpositions_, node, target, expect_to_reach);
    if (moves.best() < target && expect_to_reach && breadth >= Rule::kBreadthWorthOrdering) {
      OrderByOpenReplies(rule_, transpositions_, node, moves, target);
    }
    if (moves.best() < target && line_.Shares(breadth)) {
      line_.Enter(known, target);
      SearchBesideOthers(node, moves, target, expect_to_reach);
      line_.Leave();
    } else {
      SearchMoves(node, moves, target, expect_to_reach);
    }
    if (line_.overtaken() || known.bounds.Show(target)) return;
    const int best = std::max(known.bounds.lower, moves.best());
    (best >= target ? known.bounds.lower : known.bounds.upper) = best;
    assert(known.bounds.IsValid() && known.bounds.Show(target));
    transpositions_.Store(known, effort_.nodes - nodes_before);
  }

  // The search of an earlier move may have decided this one since it was listed.
  Bounds Play(const Node& node, Move& move, int target, bool expect_to_reach) {
    transpositions_.Narrow(move.next);
    if (!move.bounds().Show(target)) {
      Decide(move, rule_.After(node, move.step), target, !expect_to_reach);
    }
    return move.bounds();
  }

  // Decides moves until one reaches the target.
  void SearchMoves(const Node& node, MoveList& moves, int target, bool expect_to_reach) {
    for (Move* move : moves) {
      if (moves.best() >= target || line_.overtaken()) return;
      moves.Settles(Play(node, *move, target, std::exchange(expect_to_reach, false)), target);
    }
  }

  // The same, while other threads search this node too. If one move is expected to be enough, all
  // threads work on that move. Once it has failed, every move probably has to be searched, so each
  // thread postpones the moves that another is searching.
  void SearchBesideOthers(const Node& node, MoveList& moves, int target, bool expect_to_reach) {
    const auto is_busy = [&](const Move* move) { return line_.IsBusy(move->next.key); };
    if (expect_to_reach) {
      const auto busy = std::find_if(moves.begin(), moves.end(), is_busy);
      if (busy != moves.end()) std::rotate(moves.begin(), busy, busy + 1);
    }
    for (Move* move : moves) {
      if (moves.best() >= target || line_.overtaken()) return;
      if (!expect_to_reach && is_busy(move)) continue;
      moves.Settles(Play(node, *move, target, std::exchange(expect_to_reach, false)), target);
    }
    SearchMoves(node, moves, target, false);
  }

  void Checkpoint() {
    transpositions_.Grow(kNodesPerCheckpoint);
    line_.CatchUp(transpositions_);
    worker_.Checkpoint();
    if (effort_.nodes >= effort_.limit) throw OutOfEffort{};
  }

  Rule& rule_;
  Transpositions& transpositions_;
  SharedLine line_;
  Worker& worker_;
  Effort& effort_;
};

}  // namespace pegbox::boxes

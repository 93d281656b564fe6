// Null-window alpha-beta over either rule.
//
// The search is compiled once, for the baseline CPU and without a profile. Compiling it for AVX2
// and BMI2, or with profile-guided or link-time optimisation, gains 6% or less.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>

#include "server/base/worker.h"
#include "server/games/boxes/search/move_list.h"
#include "server/games/boxes/search/move_order.h"
#include "server/games/boxes/search/node_budget.h"
#include "server/games/boxes/search/search_aids.h"
#include "server/games/boxes/search/sharing.h"
#include "server/games/boxes/search/stored_line.h"

namespace pegbox::boxes {

// One thread's search. Every bound that it finds or stores is proven.
template <typename Rule>
class AlphaBeta {
 public:
  using Node = typename Rule::Node;

  // `busy` is null for a thread that works alone.
  AlphaBeta(Rule& rule, Transpositions& transpositions, const SearchAids& aids, BusyNodes* busy,
            Worker& worker, NodeBudget& node_budget)
      : rule_(rule),
        transpositions_(transpositions),
        advisor_(aids.advisor),
        stored_line_(rule, transpositions, aids.proofs, node_budget),
        line_(busy),
        worker_(worker),
        node_budget_(node_budget) {}

  // Narrows the bounds of a move that leads to `node` until they show whether it reaches `target`,
  // which has the parity of its margin. Margins step by two, so a node is at most x when it does
  // not reach x + 2.
  //
  // `expect_refutation` is a guess that `node` is a cut node: some reply holds the move below the
  // target.
  void Decide(Move& move, const Node& node, int target, bool expect_refutation = true) {
    const auto [points, fee] = move.payoff;
    if (fee != 0 && !move.bounds().Decides(target)) {
      Test(node, move.next, target - points - 2 * fee, true);
    }
    if (!move.bounds().Decides(target))
      Test(node, move.next, points - target + 2, expect_refutation);
  }

 private:
  static constexpr uint64_t kNodesPerCheckpoint = 256;
  // Nodes of these difficulties take about a thousand and twenty thousand nodes to decide.
  static constexpr int kDifficultyWorthAdvice = 40;
  static constexpr int kDifficultyWorthLookingDeeper = 51;
  // Those orderings get this time, counted in nodes, and half as much as the search has had. That
  // limits them where nodes are easier than they look, as for a target far from the margin.
  static constexpr uint64_t kFirstRation = 8192;
  static constexpr uint64_t kCostOfAdvice = 64;
  // An easier node is finished within one round of a search.
  static constexpr int kDifficultyWorthRenewing = 48;
  static constexpr uint64_t kNodesOfRenewed = 1 << 14;

  // The null-window search. Narrows the node's bounds, `known`, until they show whether it reaches
  // `target`. Returns early, storing nothing, if another thread has meanwhile decided a node above
  // this one.
  //
  // Returns the move that it found to reach the target, or null. The pointer is valid until the
  // next search.
  const Move* Test(const Node& node, KeyedBounds& known, int target, bool expect_to_reach) {
    assert(known.bounds.IsValid());
    assert((target - known.bounds.lower) % 2 == 0);
    // A move with a fee asks two questions of its node, and one may be answered already.
    if (known.bounds.Decides(target)) return nullptr;
    if (!stored_line_.Takes(node)) return Expand(node, known, target, expect_to_reach, false);
    const bool was_begun = stored_line_.Enter(node, known) > 0;
    const Move* const sufficient = known.bounds.Decides(target)
                                       ? nullptr
                                       : Expand(node, known, target, expect_to_reach, was_begun);
    stored_line_.Leave(node, sufficient);
    return sufficient;
  }

  // Test() by the node's moves. `was_begun` says that the proof store has earlier work on the node.
  const Move* Expand(const Node& node, KeyedBounds& known, int target, bool expect_to_reach,
                     bool was_begun) {
    const uint64_t nodes_before = node_budget_.nodes;
    if (++node_budget_.nodes % kNodesPerCheckpoint == 0) Checkpoint();
    transpositions_.PrepareToStore(known.key);
    known.bounds.upper = std::min(known.bounds.upper, rule_.Ceiling(node));
    if (known.bounds.upper < target) {
      transpositions_.Store(known, 1);
      return nullptr;
    }

    MoveList moves(rule_, transpositions_, stack_, node, target, expect_to_reach);
    if (moves.best() < target) {
      // A search in rounds comes back to its upper nodes, and must find their finished moves there
      // however long ago it proved them.
      if (node.Difficulty() >= kDifficultyWorthRenewing)
        moves.Renew(transpositions_, target, kNodesOfRenewed);
      const int breadth = node.Breadth();
      // The order matters less where every move is expected to fail, but there too the cheap proofs
      // leave transpositions for the others.
      if (breadth >= Rule::kBreadthWorthOrdering + (expect_to_reach ? 0 : 4) && moves.size() > 1)
        Order(node, moves, target);
      if (was_begun) stored_line_.Resume(node, moves, target);
      line_.Shares(breadth) ? SearchInParallel(node, known, moves, target, expect_to_reach)
                            : SearchInTurn(node, moves, target, expect_to_reach);
    }
    if (line_.decided_elsewhere() || known.bounds.Decides(target)) return nullptr;
    const int best = std::max(known.bounds.lower, moves.best());
    (best >= target ? known.bounds.lower : known.bounds.upper) = best;
    assert(known.bounds.IsValid() && known.bounds.Decides(target));
    transpositions_.Store(known, node_budget_.nodes - nodes_before);
    return moves.sufficient();
  }

  [[gnu::noinline]] void Order(const Node& node, MoveList& moves, int target) {
    const auto order = [&](auto chance_of, bool looks_deeper) {
      OrderByOpenReplies(rule_, transpositions_, stack_, node, moves, target, chance_of,
                         looks_deeper);
    };
    if constexpr (Rule::kTakesAdvice) {
      const int difficulty = node.Difficulty();
      const bool has_ration =
          ordering_cost_ < kFirstRation + (node_budget_.nodes - first_node_) / 2;
      if (advisor_ != nullptr && difficulty >= kDifficultyWorthAdvice && has_ration) {
        const bool looks_deeper = difficulty >= kDifficultyWorthLookingDeeper;
        ordering_cost_ += kCostOfAdvice + (looks_deeper ? moves.size() * moves.size() : 0);
        const MoveAdvisor::Advice advice = advisor_->Advise(rule_.PositionOf(node), target);
        return order([&](const Move& move) { return rule_.ChanceOf(advice, move.move_id); },
                     looks_deeper);
      }
    }
    order([](const Move&) { return 1.0F; }, false);
  }

  // Searches the moves in order until one reaches the target.
  void SearchInTurn(const Node& node, MoveList& moves, int target, bool expect_to_reach) {
    for (Move* move : moves) {
      if (moves.best() >= target || line_.decided_elsewhere()) return;
      Play(node, moves, *move, target, std::exchange(expect_to_reach, false));
    }
  }

  // Like SearchInTurn(), while other threads search this node too (ABDADA). If one move is expected
  // to be enough, all threads work on that move. Once it has failed, every move probably has to be
  // searched, so each thread postpones the moves that another is searching.
  void SearchInParallel(const Node& node, KeyedBounds& known, MoveList& moves, int target,
                        bool expect_to_reach) {
    line_.Enter(known, target);
    const auto is_busy = [&](const Move* move) { return line_.IsBusy(move->next.key); };
    if (expect_to_reach) {
      const auto busy = std::find_if(moves.begin(), moves.end(), is_busy);
      if (busy != moves.end()) std::rotate(moves.begin(), busy, busy + 1);
    }
    for (Move* move : moves) {
      if (moves.best() >= target || line_.decided_elsewhere()) break;
      if (!expect_to_reach && is_busy(move)) continue;
      Play(node, moves, *move, target, std::exchange(expect_to_reach, false));
    }
    SearchInTurn(node, moves, target, false);
    line_.Leave();
  }

  void Play(const Node& node, MoveList& moves, Move& move, int target, bool expect_to_reach) {
    // The search of an earlier move may have decided this one since it was listed.
    transpositions_.Probe(move.next);
    if (!move.bounds().Decides(target)) {
      const Node next = rule_.After(node, move.move_id);
      if (move.payoff.fee != 0) {
        Decide(move, next, target, !expect_to_reach);
      } else if (const Move* reply =
                     Test(next, move.next, move.payoff.points - target + 2, !expect_to_reach)) {
        RefuteByTransposition(moves, move, *reply);
      }
    }
    moves.Settle(move, target);
  }

  // `reply` has just refuted `move`. If `reply` is also one of `moves`, then answering it with
  // `move` transposes to the same position, with the two payoffs swapped between the players. That
  // bounds `reply` as a first move, and often refutes it with no search.
  void RefuteByTransposition(MoveList& moves, const Move& move, const Move& reply) {
    if (reply.payoff.fee != 0) return;
    for (Move* other : moves) {
      if (other->move_id != reply.move_id || other->payoff != reply.payoff || other == &move)
        continue;
      const int answered = move.payoff.points - reply.next.bounds.upper;
      if (answered <= other->next.bounds.lower) return;
      other->next.bounds.lower = answered;
      assert(other->next.bounds.IsValid());
      return transpositions_.Store(other->next, 1);
    }
  }

  void Checkpoint() {
    transpositions_.Grow(kNodesPerCheckpoint);
    line_.CatchUp(transpositions_);
    stored_line_.Checkpoint();
    worker_.Checkpoint();
    if (node_budget_.nodes >= node_budget_.limit) throw OutOfNodes{};
  }

  Rule& rule_;
  Transpositions& transpositions_;
  const MoveAdvisor* const advisor_;
  StoredLine<Rule> stored_line_;
  SharedLine line_;
  Worker& worker_;
  NodeBudget& node_budget_;
  const uint64_t first_node_ = node_budget_.nodes;
  uint64_t ordering_cost_ = 0;
  MoveStack stack_;
};

}  // namespace pegbox::boxes

// The order in which a search tries moves.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>
#include <cmath>

#include "server/games/boxes/rules/grid.h"
#include "server/games/boxes/search/move_list.h"
#include "server/games/boxes/search/move_advisor.h"

namespace pegbox::boxes {

// The static move order: from the centre outwards, with the border edges of one box side by side.
//
// The order is the same at every node on purpose: lines that differ early then meet again in the
// transpositions. History and killer ordering spoil that, and expand more nodes. So does
// ordering by the parity of the long chains or by the safe moves left. Putting every inner edge
// before the border saves up to 14% of the nodes on some grids, but doubles them on 2x6.
std::vector<Edge> InSearchOrder(const Grid& grid, const EdgeSet& edges);

// How many of the opponent's replies would still have to be refuted to prove that a move reaches
// `target`.
template <typename Rule>
float OpenReplies(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
                const typename Rule::Node& node, const Move& move, int target) {
  constexpr float kHopeless = std::numeric_limits<float>::infinity();
  if (move.payoff.fee != 0) return kHopeless;
  const int reply_target = move.payoff.points - target + 2;
  const typename Rule::Node next = rule.After(node, move.move_id);
  const MoveList replies(rule, transpositions, stack, next, reply_target, false);
  return replies.best() >= reply_target ? kHopeless : static_cast<float>(replies.size());
}

// Sorts the moves so that the cheapest proof comes first. `cost_of(move, open_replies)` weighs them.
template <typename Rule, typename CostOf>
void OrderByOpenReplies(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
                        const typename Rule::Node& node, MoveList& moves, int target, CostOf cost_of) {
  std::array<std::pair<float, Move*>, kMaxMoves> ranked;
  const auto end = std::transform(moves.begin(), moves.end(), ranked.begin(), [&](Move* move) {
    return std::pair(cost_of(*move, OpenReplies(rule, transpositions, stack, node, *move, target)), move);
  });
  std::sort(ranked.begin(), end);  // Ties keep their order, which is that of their addresses.
  std::transform(ranked.begin(), end, moves.begin(), [](const auto& pair) { return pair.second; });
}

// Orders the moves with the advisor's help. The open replies still count for more than its chances:
// a move whose proof is half done is cheaper than a better one whose proof is not begun.
template <typename Rule>
[[gnu::noinline]] void OrderByAdvice(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
                   const typename Rule::Node& node, MoveList& moves, int target, bool expect_to_reach,
                   const MoveAdvisor& advisor) {
  constexpr float kWeightOfChance = 0.25F;
  constexpr float kChanceWorthTrying = 0.38F;
  const MoveAdvisor::Advice advice = advisor.Advise(rule.PositionOf(node), target);
  const auto chance_of = [&](const Move* move) { return rule.ChanceOf(advice, move->move_id); };
  if (expect_to_reach) {
    return OrderByOpenReplies(rule, transpositions, stack, node, moves, target, [&](const Move& move, float replies) {
      return replies / std::pow(chance_of(&move) + 1e-6F, kWeightOfChance);
    });
  }
  // Every move is expected to fail. If one does not, the sooner that is known the better.
  Move** const best = std::ranges::max_element(moves, {}, chance_of);
  if (chance_of(*best) > kChanceWorthTrying) std::rotate(moves.begin(), best, best + 1);
}

}  // namespace pegbox::boxes

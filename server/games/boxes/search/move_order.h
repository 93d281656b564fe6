// The order in which a search tries moves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "server/games/boxes/rules/grid.h"
#include "server/games/boxes/search/move_list.h"

namespace pegbox::boxes {

// The static move order: from the centre outwards, with the border edges of one box side by side.
//
// The order is the same at every node on purpose: lines that differ early then meet again in the
// transpositions. History and killer ordering spoil that, and expand more nodes. So does
// ordering by the parity of the long chains or by the safe moves left. Putting every inner edge
// before the border saves up to 14% of the nodes on some grids, but doubles them on 2x6.
std::vector<Edge> InSearchOrder(const Grid& grid, const EdgeSet& edges);

// How many of the opponent's replies would still have to be refuted to prove that a move reaches
// `target`. With `looks_deeper`, a reply does not count if a known answer refutes it.
template <typename Rule>
float OpenReplies(Rule& rule, Transpositions& transpositions, MoveStack& stack,
                  const typename Rule::Node& node, const Move& move, int target,
                  bool looks_deeper) {
  constexpr float kHopeless = std::numeric_limits<float>::infinity();
  if (move.payoff.fee != 0) return kHopeless;
  const int reply_target = move.payoff.points - target + 2;
  const typename Rule::Node next = rule.After(node, move.move_id);
  MoveList replies(rule, transpositions, stack, next, reply_target, false);
  if (replies.best() >= reply_target) return kHopeless;
  int open = replies.size();
  for (Move* reply : replies) {
    if (!looks_deeper || reply->payoff.fee != 0) continue;
    const int answer_target = reply->payoff.points - reply_target + 2;
    const MoveList answers(rule, transpositions, stack, rule.After(next, reply->move_id),
                           answer_target, true);
    if (answers.best() < answer_target) {
      if (answers.size() == 0) return kHopeless;
      continue;
    }
    --open;
    reply->next.bounds.lower = std::max(reply->next.bounds.lower, answers.best());
    transpositions.Store(reply->next, 1);
  }
  return static_cast<float>(open);
}

// Sorts the moves so that those with the least left to prove come first. `chance_of(move)` is the
// chance that the move reaches the target, or 1 for all if that is not known.
//
// The open replies count for much more than the chance. A move whose proof is half done is cheaper
// than a better one whose proof is not begun, and an order by chances alone doubles the nodes.
template <typename Rule, typename ChanceOf>
void OrderByOpenReplies(Rule& rule, Transpositions& transpositions, MoveStack& stack,
                        const typename Rule::Node& node, MoveList& moves, int target,
                        ChanceOf chance_of, bool looks_deeper) {
  std::array<std::pair<float, Move*>, kMaxMoves> ranked;
  const auto end = std::transform(moves.begin(), moves.end(), ranked.begin(), [&](Move* move) {
    const float weight = std::sqrt(std::sqrt(std::max(chance_of(*move), 1e-6F)));
    return std::pair(
        OpenReplies(rule, transpositions, stack, node, *move, target, looks_deeper) / weight, move);
  });
  std::sort(ranked.begin(), end);  // Ties keep their order, which is that of their addresses.
  std::transform(ranked.begin(), end, moves.begin(), [](const auto& pair) { return pair.second; });
}

}  // namespace pegbox::boxes

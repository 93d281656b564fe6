// The order in which a search tries moves.
#pragma once

#include <algorithm>
#include <array>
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
// `target`.
template <typename Rule>
int OpenReplies(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
                const typename Rule::Node& node, const Move& move, int target) {
  constexpr int kHopeless = std::numeric_limits<int>::max();
  if (move.payoff.fee != 0) return kHopeless;
  const int reply_target = move.payoff.points - target + 2;
  const typename Rule::Node next = rule.After(node, move.move_id);
  const MoveList replies(rule, transpositions, stack, next, reply_target, false);
  return replies.best() >= reply_target ? kHopeless : replies.size();
}

// Sorts the moves by OpenReplies(), so that those with the least left to prove come first.
template <typename Rule>
void OrderByOpenReplies(Rule& rule, const Transpositions& transpositions, MoveStack& stack,
                        const typename Rule::Node& node, MoveList& moves, int target) {
  std::array<std::pair<int, Move*>, kMaxMoves> ranked;
  const auto end = std::transform(moves.begin(), moves.end(), ranked.begin(), [&](Move* move) {
    return std::pair(OpenReplies(rule, transpositions, stack, node, *move, target), move);
  });
  std::sort(ranked.begin(), end);  // Ties keep their order, which is that of their addresses.
  std::transform(ranked.begin(), end, moves.begin(), [](const auto& pair) { return pair.second; });
}

}  // namespace pegbox::boxes

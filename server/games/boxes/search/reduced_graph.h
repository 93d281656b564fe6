// A position split into the boxes on offer, the loose chains and loops, and the remaining links.
#pragma once

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/loose_parts.h"
#include "server/games/boxes/search/rule.h"

namespace pegbox::boxes {

// It takes a position of any size. See links.h for what links and junctions are. Under the
// alternating rule nothing is taken apart: every undrawn edge is a link.
struct ReducedGraph {
  explicit ReducedGraph(const Position& position);

  // The boxes on offer, as the payoff of the move that offered them.
  Payoff offer = {0, 0};
  // Once those are taken: the chains and loops that touch no junction.
  LooseParts loose;
  // The other undrawn edges, and how many links they form. A link that returns to its own junction
  // counts twice.
  EdgeSet linked;
  int links = 0;
};

// Under the classic rule, with a box on offer: the next edge to draw in order to take every box or,
// with `hands_back`, to take all but the offer's fee and then double-deal.
Edge AnswerToOffer(const Position& position, bool hands_back);

}  // namespace pegbox::boxes

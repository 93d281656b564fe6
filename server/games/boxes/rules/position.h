// The rules of Dots and Boxes, and a Position: all that decides the rest of a game, which leaves
// out the scores and whose turn it is.
#pragma once

#include <string_view>

#include "server/games/boxes/rules/grid.h"

namespace pegbox::boxes {

enum class Rules {
  kAlternating,  // The turn always passes.
  kClassic,      // A player who wins a box moves again.
};

// "alternating" or "classic".
std::string_view Name(Rules rules);

constexpr bool KeepsTurn(Rules rules, int boxes_won) {
  return rules == Rules::kClassic && boxes_won > 0;
}

// A margin is the mover's lead in the boxes still open. This is the margin of a move that wins
// `boxes_won` and leaves a position whose margin is `margin_after`.
constexpr int MarginOfMove(Rules rules, int boxes_won, int margin_after) {
  return KeepsTurn(rules, boxes_won) ? boxes_won + margin_after : boxes_won - margin_after;
}

struct Position {
  Grid grid;
  Rules rules;
  EdgeSet drawn = {};

  EdgeSet Undrawn() const { return grid.edges().Without(drawn); }
  int UndrawnCount() const { return grid.edge_count() - drawn.size(); }

  int SidesDrawn(Box box) const;
  int OpenBoxes() const;

  // How many boxes an undrawn edge would close, and how many it would leave with three sides.
  int BoxesWonBy(Edge edge) const { return BoxesBeside(edge, 3); }
  int BoxesOfferedBy(Edge edge) const { return BoxesBeside(edge, 2); }
  // The boxes beside `edge` that have this many sides drawn.
  int BoxesBeside(Edge edge, int sides_drawn) const;

  Position After(Edge edge) const {
    Position next = *this;
    next.drawn.Add(edge);
    return next;
  }

  bool operator==(const Position&) const = default;
};

}  // namespace pegbox::boxes

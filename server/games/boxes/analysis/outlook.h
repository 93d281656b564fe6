// What is proven of a game's result, which may be less than its exact value.
#pragma once

#include "server/games/boxes/rules/game.h"
#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// Proven bounds on the first player's final lead under best play, boxes already won included.
struct Outlook {
  // From bounds on the margin of the game's position.
  static Outlook Of(const Game& game, Bounds margin) {
    const int lead = game.scores().first - game.scores().second;
    if (game.to_move() == Player::kFirst) return {lead + margin.lower, lead + margin.upper};
    return {lead - margin.upper, lead - margin.lower};
  }

  bool proven() const { return lowest_lead == highest_lead; }
  bool operator==(const Outlook&) const = default;

  int lowest_lead;
  int highest_lead;
};

}  // namespace pegbox::boxes

// What is known of a game's result: what is proven, and apart from that what is estimated.
#pragma once

#include <optional>

#include "server/games/boxes/network/estimate.h"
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

  // The reverse: the bounds on the margin of the game's position.
  Bounds MarginIn(const Game& game) const {
    const int lead = game.scores().first - game.scores().second;
    if (game.to_move() == Player::kFirst) return {lowest_lead - lead, highest_lead - lead};
    return {lead - highest_lead, lead - lowest_lead};
  }

  // Unset while the bounds leave it open.
  std::optional<Winner> winner() const {
    const Winner worst = Scores{lowest_lead, 0}.winner();
    return worst == Scores{highest_lead, 0}.winner() ? std::optional(worst) : std::nullopt;
  }
  bool proven() const { return lowest_lead == highest_lead; }
  bool operator==(const Outlook&) const = default;

  int lowest_lead;
  int highest_lead;
};

// The estimate as a user gets it. Its chance and its margin name the same winner and agree with the
// bounds, and the chance is 0 or 1 only where those prove it. `lead` is the mover's.
Estimate Reconciled(Estimate estimate, Bounds margin, int lead);

// The first player's estimated final lead and chance of winning, reconciled with an Outlook.
struct EstimatedResult {
  // `estimate` is for the game's mover. Without one there is a result only if `outlook` is proven.
  static std::optional<EstimatedResult> Of(const Game& game, Outlook outlook,
                                           std::optional<Estimate> estimate);

  bool operator==(const EstimatedResult&) const = default;

  float lead;
  float first_win_chance;
};

}  // namespace pegbox::boxes

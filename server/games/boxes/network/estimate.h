// What is thought of a position, as opposed to what is proven.
#pragma once

#include <cmath>

#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// For the mover, under best play by both.
struct Estimate {
  // The chance of winning the game, a draw counting half.
  float chance;
  float margin;

  // For a final margin that is known. `lead` is the mover's in the boxes already won.
  static Estimate Exactly(int margin, int lead) {
    const int result = lead + margin;
    return {result == 0 ? 0.5F : static_cast<float>(result > 0), static_cast<float>(margin)};
  }

  // The nearest estimate that agrees with what is proven.
  Estimate Within(Bounds bounds, int lead) const {
    const Estimate least = Exactly(bounds.lower, lead);
    const Estimate most = Exactly(bounds.upper, lead);
    return {std::clamp(chance, least.chance, most.chance),
            std::clamp(margin, least.margin, most.margin)};
  }

  // For the player whose move led here, and gained them `gain` boxes.
  Estimate Before(int gain, bool keeps_turn) const {
    const auto gained = static_cast<float>(gain);
    return keeps_turn ? Estimate{chance, gained + margin} : Estimate{1 - chance, gained - margin};
  }
};

// What a network says of a position or a move. It does not know the scores, so it says how the
// chance depends on them.
struct NetworkOutput {
  float margin;
  // The log-odds of a win when the scores are level, and how much each box of lead adds.
  float log_odds;
  float log_odds_per_box;

  float LogOddsAt(int lead) const { return log_odds + log_odds_per_box * static_cast<float>(lead); }
  Estimate At(int lead) const { return {1 / (1 + std::exp(-LogOddsAt(lead))), margin}; }
};

}  // namespace pegbox::boxes

// Estimated values of a position, as opposed to proven ones.
#pragma once

#include <cmath>

#include "server/games/boxes/search/bounds.h"

namespace pegbox::boxes {

// For the mover, under best play by both.
struct Estimate {
  // The chance of winning the game, a draw counting half.
  float chance;
  float margin;

  bool operator==(const Estimate&) const = default;

  // The estimate of a known margin. `lead` is the mover's lead in the boxes already won.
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

  // This estimate as seen one move earlier, by the player whose move gained them `gain` boxes.
  Estimate Before(int gain, bool keeps_turn) const {
    const auto gained = static_cast<float>(gain);
    return keeps_turn ? Estimate{chance, gained + margin} : Estimate{1 - chance, gained - margin};
  }
  // The reverse: the estimate of the position that such a move leaves.
  Estimate After(int gain, bool keeps_turn) const {
    return Before(keeps_turn ? -gain : gain, keeps_turn);
  }
};

// The network's output for a position or a move. The scores are not an input, so the chance of
// winning is given as a logistic function of the mover's lead.
struct NetworkOutput {
  float margin;
  // The log-odds of a win when the scores are level, and how much each box of lead adds.
  float log_odds;
  float log_odds_per_box;

  bool operator==(const NetworkOutput&) const = default;

  float LogOddsAt(int lead) const { return log_odds + log_odds_per_box * static_cast<float>(lead); }
  Estimate At(int lead) const { return {1 / (1 + std::exp(-LogOddsAt(lead))), margin}; }
};

}  // namespace pegbox::boxes

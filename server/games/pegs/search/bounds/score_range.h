// The scores that a game's weights allow.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "server/games/pegs/rules/reduced_rules.h"
#include "server/games/pegs/search/bounds/prices.h"

namespace pegbox::pegs {

class ScoreRange {
 public:
  ScoreRange(const Game& game, bool jumps_are_exact) : least_(jumps_are_exact ? kMaxWeight : 0) {
    for (const Move jump : game.shape().jumps()) {
      step_ = std::gcd(step_, game.Points(jump));
      least_ = std::min(least_, game.Points(jump));
      scale_ = std::max(scale_, std::abs(game.Points(jump)));
    }
    step_ = std::max(step_, 1);
  }

  // Every score is a multiple of this.
  int step() const { return step_; }
  // The most that one jump changes a score by, or 1.
  int scale() const { return scale_; }

  // Rounds a bound from Prices down to a possible score. Returns kUnreachable when even the worst
  // jumps would score more.
  int Ceiling(int64_t bound, int most_jumps) const {
    const int64_t points = bound >> Prices::kFractionBits;
    if (most_jumps < 0 || points < least_ * most_jumps) return kUnreachable;
    const auto ceiling = static_cast<int>(std::min<int64_t>(points, scale_ * most_jumps));
    return step_ == 1 ? ceiling : ceiling - (ceiling % step_ + step_) % step_;
  }

 private:
  int step_ = 0;
  int scale_ = 1;
  int least_;  // No score is below this for each jump that the limit allows.
};

}  // namespace pegbox::pegs

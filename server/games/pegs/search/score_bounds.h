// Proven lower and upper bounds on one board's score, and the best line found.
#pragma once

#include <algorithm>
#include <vector>

#include "server/games/pegs/rules/reduced_rules.h"

namespace pegbox::pegs {

struct ScoreBounds {
  // The bounds that need no search: below, stopping at once; above, the highest weight for every
  // jump.
  static ScoreBounds Trivial(const Game& game, Board board);

  bool IsProven() const { return highest <= lowest; }
  // The score to beat: a line matters only if it scores more.
  int floor() const { return std::max(lowest, kBelowEveryScore); }

  void LowerCeiling(int ceiling) {
    if (ceiling <= kBelowEveryScore) ceiling = kUnreachable;
    highest = std::max(lowest, std::min(highest, ceiling));
  }

  // What the best line found scores, or kUnreachable if there is none yet.
  int lowest = kUnreachable;
  // No line scores more. It is kUnreachable once the goal is proven out of reach.
  int highest = -kBelowEveryScore;
  // The line that scores `lowest`, in jumps of the reduced rules.
  std::vector<Move> line = {};
};

}  // namespace pegbox::pegs

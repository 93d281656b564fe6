// What is known so far about one board's score.
#pragma once

#include <algorithm>
#include <vector>

#include "server/games/pegs/rules/reduced_rules.h"

namespace pegbox::pegs {

struct ScoreBounds {
  // What takes no search: stopping at once, and the highest weight for every jump.
  static ScoreBounds Trivial(const Game& game, Board board);

  bool IsProven() const { return highest <= lowest; }
  // A line matters only if it scores more.
  int floor() const { return std::max(lowest, kBelowEveryScore); }

  void LowerCeiling(int ceiling) {
    if (ceiling <= kBelowEveryScore) ceiling = kUnreachable;
    highest = std::max(lowest, std::min(highest, ceiling));
  }

  // What the best line found scores, or kUnreachable if there is none yet.
  int lowest = kUnreachable;
  // No line scores more. It is kUnreachable once the goal is proven out of reach.
  int highest = -kBelowEveryScore;
  // That line, in jumps of the reduced rules.
  std::vector<Move> line = {};
};

}  // namespace pegbox::pegs

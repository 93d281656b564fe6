// Move ordering for the depth-first search. This decides only how soon a search ends, never its
// answer.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// The square of each cell's distance from the middle of the goal, or else of the shape.
using Remoteness = std::array<float, kMaxCells>;
Remoteness RemotenessIn(const Game& game);

class JumpOrder {
 public:
  JumpOrder(const Game& game, uint32_t seed) : remoteness_(RemotenessIn(game)), random_(seed) {}

  // Higher for a jump that keeps the bound high, that the relaxation makes, and that clears the
  // cells far from the goal. A random term is added, so that a restarted search tries new lines.
  // `promise` is the bound with the jump made first, in units of the largest weight.
  float Rank(Board board, Move jump, float promise, float flow) {
    const float cleared = remoteness_[Index(jump.from)] + remoteness_[Index(jump.over)] -
                          (board.Has(jump.to) ? 0 : remoteness_[Index(jump.to)]);
    const float chance =
        static_cast<float>(random_()) / static_cast<float>(std::minstd_rand::max());
    return 100 * promise + 20 * std::min(flow, 1.0F) + cleared + 25 * chance;
  }

 private:
  Remoteness remoteness_;
  std::minstd_rand random_;
};

}  // namespace pegbox::pegs

// The heuristic by which a beam search ranks boards. This decides only how soon a search ends,
// never its answer.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "server/games/pegs/rules/bit_map.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// Pegs that keep together, and near the goal, tend to go on jumping. So a board gets a point for
// each pair of adjacent pegs, and loses a little for each peg's Remoteness (see jump_order.h).
class BeamHeuristic {
 public:
  explicit BeamHeuristic(const Game& game);

  float operator()(Board board) const {
    int pairs = 0;
    for (const BitMap& neighbours : neighbours_)
      pairs += std::popcount(board.pegs & neighbours(board.pegs));
    auto heuristic = static_cast<float>(pairs);
    for (const auto& of_byte : remoteness_) {
      heuristic -= of_byte[board.pegs & 0xff];
      board.pegs >>= 8;
    }
    return heuristic;
  }

 private:
  std::vector<BitMap> neighbours_;  // In each forward direction.
  std::vector<std::array<float, 256>> remoteness_;
};

}  // namespace pegbox::pegs

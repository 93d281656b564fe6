// What each move of a game cost its player.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

struct Verdict {
  // The fall in the mover's final score.
  int boxes_lost;
  // The move itself when that was optimal.
  Edge best_move;
  // Final, under best play after the move.
  Scores scores;
  // A draw counts as a result.
  bool changed_winner;
};

struct ReviewedMove {
  Edge move;
  Player player;
  // Unset when the move was past the time limit, or had over kMaxUndrawn edges to choose from.
  std::optional<Verdict> verdict;
};

// Works back from the last move, and catches OutOfTime. The moves have been checked to be legal.
std::vector<ReviewedMove> Review(const Game& start, std::span<const Edge> moves, Solver& solver);

}  // namespace pegbox::boxes

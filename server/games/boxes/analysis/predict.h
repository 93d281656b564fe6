// The outcome of a game under best play, and the moves that reach it.
#pragma once

#include <optional>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

struct PredictOptions {
  bool with_best_line = false;
  bool with_move_values = false;
};

struct MoveValue {
  Edge move;
  Scores scores;  // Final, under best play after the move.
};

struct Prediction {
  Scores scores;
  // Unset once the game is over. Among equals: a capture, then an edge that offers no box.
  std::optional<Edge> best_move;
  std::vector<Edge> best_line;
  // Best for the mover first, starting with `best_move`.
  std::vector<MoveValue> move_values;
};

// The game must be within the limits of an exact answer.
Prediction Predict(const Game& game, const PredictOptions& options, Solver& solver);

}  // namespace pegbox::boxes

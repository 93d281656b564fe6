#include "server/games/boxes/analysis/predict.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

std::vector<MoveValue> MoveValues(const Game& game, Edge best_move, Solver& solver) {
  std::vector<MoveValue> values;
  for (const Edge move : game.position().Undrawn()) {
    values.push_back({move, game.FinalScores(solver.MarginOf(game.position(), move))});
  }
  const auto rank = [&](const MoveValue& value) {
    return std::pair(-value.scores.Of(game.to_move()), value.move != best_move);
  };
  std::stable_sort(values.begin(), values.end(),
                   [&](const MoveValue& a, const MoveValue& b) { return rank(a) < rank(b); });
  return values;
}

}  // namespace

Prediction Predict(const Game& game, const PredictOptions& options, Solver& solver) {
  Prediction prediction;
  prediction.scores = game.scores();
  if (game.IsOver()) return prediction;

  const int margin = solver.Margin(game.position());
  const Edge best_move = solver.MoveReaching(game.position(), margin);
  prediction.scores = game.FinalScores(margin);
  prediction.best_move = best_move;
  if (options.with_move_values) prediction.move_values = MoveValues(game, best_move, solver);
  if (options.with_best_line) {
    prediction.best_line =
        solver.BestLine(game.position(), best_move, margin, kMaxEdges, /*may_search=*/true);
  }
  return prediction;
}

}  // namespace pegbox::boxes

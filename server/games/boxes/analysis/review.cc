#include "server/games/boxes/analysis/review.h"

namespace pegbox::boxes {
namespace {

Verdict Judge(const Game& before, Edge move, Solver& solver) {
  const Position& position = before.position();
  const int best_margin = solver.Margin(position);
  const int margin = solver.MarginOf(position, move);
  const Scores scores = before.FinalScores(margin);
  return {.boxes_lost = (best_margin - margin) / 2,
          .best_move = margin == best_margin ? move : solver.MoveReaching(position, best_margin),
          .scores = scores,
          .changed_winner = scores.winner() != before.FinalScores(best_margin).winner()};
}

}  // namespace

std::vector<ReviewedMove> Review(const Game& start, std::span<const Edge> moves, Solver& solver) {
  std::vector<ReviewedMove> review;
  std::vector<Game> before;
  Game game = start;
  for (const Edge move : moves) {
    review.push_back({move, game.to_move(), std::nullopt});
    before.push_back(game);
    game.Play(move);
  }
  try {
    for (size_t i = moves.size(); i-- > 0 && before[i].position().UndrawnCount() <= kMaxUndrawn;) {
      review[i].verdict = Judge(before[i], moves[i], solver);
    }
  } catch (const OutOfTime&) {  // The earlier moves get no verdict.
  }
  return review;
}

}  // namespace pegbox::boxes

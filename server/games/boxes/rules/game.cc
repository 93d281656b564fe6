#include "server/games/boxes/rules/game.h"

#include "server/base/error.h"

namespace pegbox::boxes {

Game::Game(const Grid& grid, Rules rules) : position_{grid, rules}, open_boxes_(grid.box_count()) {}

Game::Game(const Grid& grid, Rules rules, const Start& start)
    : position_{grid, rules, start.drawn},
      to_move_(start.to_move),
      open_boxes_(position_.OpenBoxes()) {
  const int closed = grid.box_count() - open_boxes_;
  const int owned = start.ignore_closed_boxes ? 0 : closed;
  if (start.first_score < 0 || start.first_score > owned ||
      start.second_score != owned - start.first_score) {
    if (start.ignore_closed_boxes) {
      throw InvalidArgument("the scores are {} and {}, but with ignore_closed_boxes both must be 0",
                            start.first_score, start.second_score);
    }
    throw InvalidArgument(
        "the scores {} and {} must add up to the number of closed boxes, which is {} (or set "
        "ignore_closed_boxes)",
        start.first_score, start.second_score, closed);
  }
  scores_ = {static_cast<int>(start.first_score), static_cast<int>(start.second_score)};
}

int Game::Play(Edge edge) {
  if (position_.drawn.Contains(edge)) {
    const auto [from, to] = grid().DotsOf(edge);
    throw InvalidArgument("the edge between dots {} and {} (edge {}) is already drawn", from, to,
                          Index(edge));
  }
  const int won = position_.BoxesWonBy(edge);
  position_.drawn.Add(edge);
  scores_.Of(to_move_) += won;
  open_boxes_ -= won;
  if (!KeepsTurn(rules(), won)) to_move_ = Opponent(to_move_);
  return won;
}

Scores Game::FinalScores(int margin) const {
  Scores scores = scores_;
  scores.Of(to_move_) += (open_boxes_ + margin) / 2;
  scores.Of(Opponent(to_move_)) += (open_boxes_ - margin) / 2;
  return scores;
}

}  // namespace pegbox::boxes

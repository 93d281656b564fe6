// The classic puzzle: jumps only, no weights, and play must end on the goal.
#pragma once

#include <algorithm>
#include <optional>

#include "server/games/pegs/rules/game.h"
#include "server/games/pegs/rules/position_class.h"

namespace pegbox::pegs {

struct Puzzle {
  // Whether some jump could end on the goal. If not, only the goal itself is solvable.
  bool GoalFollowsAJump() const {
    return !goal || std::ranges::any_of(shape.jumps(), [this](Move jump) {
      return goal->Before(jump).Allows(jump);
    });
  }

  // The game that a board of this puzzle is in. Nothing if the goal is plainly out of its reach.
  std::optional<Game> GameOf(Board board) const {
    const PositionClasses classes(shape);
    if (goal) {
      if (classes.Of(*goal) != classes.Of(board)) return std::nullopt;
      if (board != *goal && !GoalFollowsAJump()) return std::nullopt;
      return Game::Puzzle(shape, *goal);
    }
    Board finishes;
    for (const Cell cell : shape.FullBoard()) {
      finishes.pegs |= classes.Of(cell) == classes.Of(board) ? Bit(cell) : 0;
    }
    return finishes == Board() ? std::nullopt : std::optional(Game::OnePegOn(shape, finishes));
  }

  Shape shape;
  // With none, play must end with one peg, anywhere.
  std::optional<Board> goal;
};

}  // namespace pegbox::pegs

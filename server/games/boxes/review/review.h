// What each move of a game cost its player.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"
#include "server/games/boxes/rules/move_kind.h"

namespace pegbox::boxes {

struct Verdict {
  // The fall in the mover's final score.
  int boxes_lost;
  // The move itself when that was optimal.
  Edge best_move;
  MoveKind best_move_kind;
  // Final, under best play after the move.
  Scores scores;
  // Whether the move changed the result under best play: a win, a draw or a loss.
  bool changed_winner;
  // Why it lost boxes, in one sentence. Empty if it lost none.
  std::string reason = {};
};

struct ReviewedMove {
  Edge move;
  Player player;
  MoveKind kind;
  // The proven bounds and the estimate after the move. The estimate is the network's alone, with no
  // search.
  Outlook outlook;
  std::optional<EstimatedResult> estimate;
  // Unset when the move was past the time limit, or its position too large to search.
  std::optional<Verdict> verdict;
};

// Works back from the last move, and catches OutOfTime. The moves have been checked to be legal.
// Every mistake that has a verdict has a reason, which is plainer if time ran out.
std::vector<ReviewedMove> Review(const Game& start, std::span<const Edge> moves, Solver& solver);

}  // namespace pegbox::boxes

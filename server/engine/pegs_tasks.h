// The questions about peg solitaire, as tasks. The input has been checked.
#pragma once

#include <optional>
#include <vector>

#include "server/engine/engine.h"
#include "server/games/pegs/analysis/solver.h"

namespace pegbox::engine {

struct BoardQuestion {
  pegs::Game game;
  pegs::Board board;
  bool with_solution = false;
  bool with_move_values = false;
};

struct BoardAnswer {
  // Nothing when the goal cannot be reached.
  std::optional<int> score;
  std::vector<pegs::Move> solution = {};
  std::vector<pegs::MoveValue> move_values = {};
};

// The answer, if a warm table has it. This costs much less than making a task.
std::optional<BoardAnswer> LookUp(Engine& engine, const BoardQuestion& question);
Task<BoardAnswer> ScoreBoard(Engine& engine, const BoardQuestion& question);

// The game has no goal, so every board has a score.
struct BoardsQuestion {
  pegs::Game game;
  std::vector<pegs::Board> boards;
};

Task<std::vector<int>> ScoreBoards(Engine& engine, BoardsQuestion question);

}  // namespace pegbox::engine

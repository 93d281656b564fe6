// Exact scores, solutions and move values by the cheapest method that applies.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "server/base/memory/memory_budget.h"
#include "server/base/plan.h"
#include "server/base/units.h"
#include "server/base/worker.h"
#include "server/games/pegs/rules/game.h"
#include "server/games/pegs/table/table.h"

namespace pegbox::pegs {

// The boards that one call asks about in a game whose table is not in memory.
class Workload {
 public:
  // The game must outlive the workload.
  explicit Workload(const Game& game) : game_(game) {}

  // A board's solution and move values share its work.
  void Add(Board board) { ++boards_by_pegs_[board.peg_count()]; }

  // The cheapest plan whose table and scratch memory each fit in `max_bytes`. It builds no large
  // table that might outlast the time limit, since half a table tells nothing.
  Plan CheapestPlan(size_t max_bytes, Duration time_limit = kForever) const;

 private:
  const Game& game_;
  std::array<int, kMaxCells + 1> boards_by_pegs_{};
};

// What a solver may use. It owns none of it.
struct Resources {
  // The game's table, or null.
  const Table* table = nullptr;
  // Without a table, the most memory for search. Any amount gives exact answers.
  size_t scratch_bytes = 0;
  // Where the search asks for that memory as it grows. If null, the search allocates without
  // asking.
  MemoryAccount* account = nullptr;
};

struct MoveValue {
  Move move;
  // The best total when the move is made first.
  int score;
};

struct BoardQuestion {
  bool with_solution = false;
  bool with_move_values = false;
  // Whether to return the bounds so far when time runs out, instead of throwing OutOfTime.
  bool takes_what_is_known = false;
};

struct BoardAnswer {
  bool is_proven() const { return lowest_score == highest_score; }

  // What the best line found scores. Nothing until some line reaches the goal.
  std::optional<int> lowest_score;
  // No line scores more. Nothing if the goal is proven out of reach.
  std::optional<int> highest_score;
  // The best line found. None of its moves could be left out.
  std::vector<Move> solution;
  // The moves whose values are proven and that do not lose the goal, best first.
  std::vector<MoveValue> move_values;
  bool has_every_move_value = false;
};

struct ScoreBounds;
class ScoreSearch;

// Answers the questions of one call, and keeps its search state between them. Cheap to make. For
// one thread. Whatever the worker's checkpoints throw passes through; with a table there are none,
// and every answer takes microseconds.
class Solver {
 public:
  // The game must outlive the solver.
  Solver(const Game& game, const Resources& resources, Worker& worker);
  ~Solver();

  // The best total, or nothing when the goal cannot be reached.
  std::optional<int> Score(Board board);
  // Moves that reach Score(board), of which none could be left out. Empty if there is no score.
  std::vector<Move> Solution(Board board);
  // Every legal move that does not lose the goal, best first.
  std::vector<MoveValue> MoveValues(Board board);
  // All three at once, which saves searching twice.
  BoardAnswer Answer(Board board, const BoardQuestion& question);

 private:
  void Settle(Board board, bool with_line, ScoreBounds& score_bounds);
  void AddMoveValues(Board board, const ScoreBounds& score_bounds, std::vector<MoveValue>& values);

  const Game& game_;
  const Table* table_;
  MemoryBudget budget_;
  Worker& worker_;
  std::unique_ptr<ScoreSearch> score_search_;  // Made when first needed.
};

}  // namespace pegbox::pegs

// Answers the questions about one board of a puzzle, as far as time allows.
#pragma once

#include <optional>
#include <vector>

#include "server/games/pegs/puzzles/prover.h"
#include "server/games/pegs/puzzles/puzzle.h"

namespace pegbox::pegs {

struct PuzzleQuestion {
  bool with_hints = false;
  bool with_fewest_moves = false;
  bool with_solution_count = false;
};

struct Hint {
  Move jump;
  // Whether the puzzle can be won after the jump.
  std::optional<bool> can_win;
};

// Each optional field that is set is proven.
struct PuzzleAnswer {
  std::optional<bool> can_win;
  // The shortest that was found, if the fewest moves were asked for.
  std::vector<Move> solution;
  // One for each legal jump, in the shape's order.
  std::vector<Hint> hints;
  std::optional<int> fewest_moves;
  std::optional<SolutionCount> solution_count;
};

// Works on the verdict, the hints, the count and the fewest moves, in that order. Catches
// OutOfTime.
PuzzleAnswer SolvePuzzle(const Puzzle& puzzle, Board board, const PuzzleQuestion& question,
                         const PuzzleResources& resources);

}  // namespace pegbox::pegs

// Makes distinct, solvable boards of a puzzle, and grades them.
#pragma once

#include <cstdint>
#include <vector>

#include "server/games/pegs/puzzles/prover.h"
#include "server/games/pegs/puzzles/puzzle.h"

namespace pegbox::pegs {

struct GenerateOptions {
  int pegs;
  int count;
  SolutionCount most_solutions = kMaxSolutionCount;
  uint64_t seed = 0;
};

struct GeneratedPuzzle {
  Board board;
  std::vector<Move> solution;
  SolutionStats stats;
};

struct GeneratedPuzzles {
  // The likeliest to be won by chance first.
  std::vector<GeneratedPuzzle> levels;
  // There are fewer puzzles than `count`, because no more exist.
  bool exhausted = false;
};

// No two boards are alike under a symmetry that keeps the goal, and each needs at least one jump.
// It returns fewer if the time or the memory runs out. Otherwise the boards depend only on the
// puzzle and the options.
GeneratedPuzzles GeneratePuzzles(const Puzzle& puzzle, const GenerateOptions& options,
                                 const PuzzleResources& resources);

}  // namespace pegbox::pegs

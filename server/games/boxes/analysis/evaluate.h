// Exact margins for many positions of one grid.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/games/boxes/analysis/solver.h"

namespace pegbox::boxes {

struct EvaluateOptions {
  bool with_best_moves = false;
  bool with_move_margins = false;
};

// A list that was asked for has one item for each position. `Edges` is an EdgeSet, or a uint64_t
// in which bit 0 is edge 0.
template <typename Edges>
struct Evaluations {
  // 0, with nothing in the other lists' items, where the worker ran out of time first.
  std::vector<uint8_t> solved;
  std::vector<int8_t> margins;
  // Every optimal edge.
  std::vector<Edges> best_moves;
  // The margin of each undrawn edge, lowest number first.
  std::vector<std::vector<int8_t>> move_margins;
};

// Each of `positions` is a set of drawn edges of the grid, within the limits of an exact answer.
// Catches OutOfTime; a hard position does not keep the easier ones from being solved.
template <typename Edges>
Evaluations<Edges> Evaluate(const Grid& grid, Rules rules, const std::vector<Edges>& positions,
                            const EvaluateOptions& options, Solver& solver);

}  // namespace pegbox::boxes

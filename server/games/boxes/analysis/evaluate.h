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
  bool with_bounds = false;
};

// The results, as parallel lists. Each list that was asked for has one item for each position.
// `Edges` is an EdgeSet, or a uint64_t in which bit 0 is edge 0.
template <typename Edges>
struct Evaluations {
  // 1 for a solved position. 0 where time ran out first, and then only its bounds mean anything.
  std::vector<uint8_t> solved;
  std::vector<int8_t> margins;
  // Proven bounds on the margin, also where the position was not solved.
  std::vector<int8_t> lowest_margins;
  std::vector<int8_t> highest_margins;
  // Every optimal edge.
  std::vector<Edges> best_moves;
  // The margins of all positions' undrawn edges, end to end, and the index at which each position's
  // margins start. Read them with MoveMarginsOf().
  std::vector<int8_t> move_margins;
  std::vector<uint32_t> first_move;

  // Lowest edge first. Empty for a position that was not solved.
  std::span<const int8_t> MoveMarginsOf(size_t index) const {
    const size_t count = solved[index] == 1 ? first_move[index + 1] - first_move[index] : 0;
    return std::span{move_margins}.subspan(first_move[index], count);
  }
};

// Each of `positions` is a set of drawn edges of the grid, within the limits of an exact answer.
// Catches OutOfTime; a hard position does not keep the easier ones from being solved.
template <typename Edges>
Evaluations<Edges> Evaluate(const Grid& grid, Rules rules, const std::vector<Edges>& positions,
                            const EvaluateOptions& options, Solver& solver);

}  // namespace pegbox::boxes

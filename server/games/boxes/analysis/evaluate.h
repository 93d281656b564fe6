// Exact margins for many positions of one grid.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/games/boxes/analysis/solver.h"

namespace pegbox::boxes {

struct Evaluation {
  // False, with zeros below, when the worker ran out of time first.
  bool solved = false;
  int margin = 0;
  // Every optimal edge; bit 0 is edge 0.
  uint64_t best_moves = 0;
};

// One evaluation for each mask of drawn edges, in order. The grid has at most 64 edges, and the
// masks have been checked against it. Catches OutOfTime; a hard position does not keep the easier
// ones from being solved.
std::vector<Evaluation> Evaluate(const Grid& grid, Rules rules, std::span<const uint64_t> positions,
                                 bool with_best_moves, Solver& solver);

}  // namespace pegbox::boxes

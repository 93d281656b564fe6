// Follows the chains of a position that has no box on offer.
#pragma once

#include <array>
#include <cstdint>

#include "server/games/boxes/rules/grid.h"

namespace pegbox::boxes {

// An undrawn edge, with all that is joined to it through boxes that have two sides left.
struct Run {
  EdgeSet edges;
  int boxes = 0;
  // Each is a junction or the outside, unless the run is a loop. The outside comes last.
  std::array<Box, 2> ends{};
  bool is_loop = false;

  bool IsLooseChain() const { return ends[0] == Box::kOutside && ends[1] == Box::kOutside; }
  bool ReturnsToItsJunction() const { return !is_loop && ends[0] == ends[1] && !IsLooseChain(); }
};

// The first of the box's sides that is among `edges`. There is one.
Edge SideAmong(const Grid& grid, Box box, const EdgeSet& edges);

// The run through `edge`, which is one of `undrawn`.
Run RunThrough(const Grid& grid, const EdgeSet& undrawn, Edge edge);

template <typename Visit>
void ForEachRun(const Grid& grid, const EdgeSet& undrawn, Visit visit) {
  for (EdgeSet left = undrawn; !left.empty();) {
    const Run run = RunThrough(grid, undrawn, *left.begin());
    left = left.Without(run.edges);
    visit(run);
  }
}

}  // namespace pegbox::boxes

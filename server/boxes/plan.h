// What a call will cost, and which method is the cheapest for it.
#pragma once

#include <array>
#include <cstddef>

#include "boxes/position.h"

namespace pegbox::boxes {

// The most undrawn edges for which an exact answer is attempted.
inline constexpr int kMaxUndrawn = 64;

// What a piece of work needs, known before it starts.
struct Plan {
  // Building the grid's whole table is the cheapest way. Otherwise the solver needs no table.
  bool builds_table = false;
  // The work is bounded by some milliseconds, any table's building included.
  bool is_short = false;
  // The memory that the solver may take while it works, apart from a table and the transpositions.
  size_t scratch_bytes = 0;
};

// The positions that one call asks about on a grid whose table is not in memory.
class Workload {
 public:
  Workload(const Grid& grid, Rules rules) : grid_(grid), rules_(rules) {}

  // Adds a position. For a review, add only the start: later positions share its work.
  void Add(int undrawn_edges) { ++positions_by_undrawn_[undrawn_edges]; }

  // The cheapest plan whose table and scratch memory each fit in `max_bytes`.
  Plan CheapestPlan(size_t max_bytes) const;

 private:
  Grid grid_;
  Rules rules_;
  std::array<int, kMaxEdges + 1> positions_by_undrawn_{};
};

// Whether an Endgame of this size takes less time than a search.
bool EndgameBeatsSearch(Rules rules, int undrawn_edges);

}  // namespace pegbox::boxes

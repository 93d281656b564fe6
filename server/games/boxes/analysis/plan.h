// What a call will cost, and which method is the cheapest for it.
#pragma once

#include <array>
#include <cstddef>

#include "server/base/plan.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// The most undrawn edges for which an exact answer is attempted.
inline constexpr int kMaxUndrawn = 64;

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

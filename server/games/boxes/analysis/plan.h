// What a call will cost, and which method is the cheapest for it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "server/base/plan.h"
#include "server/base/units.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// The positions that one call asks about on a grid whose table is not in memory.
class Workload {
 public:
  Workload(const Grid& grid, Rules rules) : grid_(grid), rules_(rules) {}

  void Add(int undrawn_edges) { ++positions_by_undrawn_[undrawn_edges]; }
  // Says that later positions of the same game are asked about too, as in a review. They add no
  // cost, but get memory for an Endgame even where the first position is too large for one.
  void AddLaterPositions() { has_later_positions_ = true; }
  // Leaves out the tables and endgames that are unlikely to be finished in this time, since an
  // unfinished one answers nothing.
  void LimitTime(Duration limit) { milliseconds_ = limit / std::chrono::milliseconds(1); }

  // The cheapest plan whose table and scratch memory each fit in `max_bytes`.
  Plan CheapestPlan(size_t max_bytes) const;

 private:
  Grid grid_;
  Rules rules_;
  std::array<int, kMaxEdges + 1> positions_by_undrawn_{};
  bool has_later_positions_ = false;
  std::optional<size_t> milliseconds_;
};

// Whether an Endgame of this size takes less time than a search.
bool EndgameBeatsSearch(Rules rules, int undrawn_edges);

}  // namespace pegbox::boxes

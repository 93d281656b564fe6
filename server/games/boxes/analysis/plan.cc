#include "server/games/boxes/analysis/plan.h"

#include <algorithm>
#include <cmath>

#include "server/games/boxes/table/endgame.h"
#include "server/games/boxes/table/table.h"

namespace pegbox::boxes {
namespace {

// Rough costs in nanoseconds. They only choose between exact methods.
constexpr double kShortWork = 8e6;
constexpr double kTableCostPerByte = 1;

// What is sure to be built in a millisecond, on a busy host too. Any time limit allows kLeastBytes.
constexpr size_t kTableBytesPerMillisecond = 96 * kKiB;
constexpr size_t kEndgameBytesPerMillisecond = 256 * kKiB;
constexpr size_t kLeastBytes = 4 * kMiB;

double EndgameCost(int undrawn) { return 1e4 + std::exp2(undrawn); }

double SearchCost(Rules rules, int undrawn) {
  return 1e4 + (rules == Rules::kClassic ? 30 * std::exp2(0.65 * undrawn)
                                         : 40 * std::exp2(0.9 * undrawn));
}

// The size of the largest endgame of at most `undrawn` edges that is quicker than a search, or 0.
size_t BytesOfBestEndgame(Rules rules, int undrawn) {
  while (undrawn >= 0 && !EndgameBeatsSearch(rules, undrawn)) --undrawn;
  return undrawn < 0 ? 0 : Endgame::BytesFor(undrawn);
}

}  // namespace

bool EndgameBeatsSearch(Rules rules, int undrawn_edges) {
  return undrawn_edges <= Endgame::kMaxEdges &&
         EndgameCost(undrawn_edges) <= SearchCost(rules, undrawn_edges);
}

Plan Workload::CheapestPlan(size_t max_bytes) const {
  const auto most_bytes = [&](size_t per_millisecond) {
    if (!milliseconds_) return max_bytes;
    return std::min(max_bytes, std::max(kLeastBytes, *milliseconds_ * per_millisecond));
  };
  int largest_endgame = Endgame::kMaxEdges;  // In undrawn edges, or -1.
  while (largest_endgame >= 0 &&
         Endgame::BytesFor(largest_endgame) > most_bytes(kEndgameBytesPerMillisecond)) {
    --largest_endgame;
  }

  Plan by_endgames = {.is_short = true};
  double endgames_cost = 0;
  Plan by_either;
  double either_cost = 0;
  for (int undrawn = 0; undrawn <= kMaxEdges; ++undrawn) {
    const int count = positions_by_undrawn_[undrawn];
    if (count == 0) continue;
    const bool fits = undrawn <= largest_endgame;
    endgames_cost += fits ? count * EndgameCost(undrawn) : INFINITY;
    if (fits) by_endgames.scratch_bytes = Endgame::BytesFor(undrawn);
    if (fits && EndgameBeatsSearch(rules_, undrawn)) {
      either_cost += count * EndgameCost(undrawn);
      by_either.scratch_bytes = Endgame::BytesFor(undrawn);
    } else {
      either_cost += count * SearchCost(rules_, undrawn);
    }
    if (has_later_positions_) {
      by_either.scratch_bytes = BytesOfBestEndgame(rules_, std::min(undrawn, largest_endgame));
    }
  }

  const std::optional<size_t> table_bytes = Table::BytesFor(grid_);
  const double table_cost = table_bytes && *table_bytes <= most_bytes(kTableBytesPerMillisecond)
                                ? kTableCostPerByte * static_cast<double>(*table_bytes)
                                : INFINITY;
  // Short work never waits behind long work, so it wins even where a search might cost less.
  if (table_cost <= std::min(endgames_cost, kShortWork)) {
    return {.builds_table = true, .is_short = true};
  }
  if (endgames_cost <= kShortWork) return by_endgames;
  return table_cost < either_cost ? Plan{.builds_table = true} : by_either;
}

}  // namespace pegbox::boxes

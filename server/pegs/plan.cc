// Chooses between a table and search: Workload::CheapestPlan().
#include <algorithm>
#include <cmath>

#include "pegs/solver.h"

namespace pegbox::pegs {
namespace {

// Costs are in nanoseconds on one core, rounded up from measurements.
constexpr double kShortCost = 20e6;
constexpr double kCostOfTableEntry = 6;
constexpr double kCostOfSearchedBoard = 200;

constexpr double kBytesOfSearchedBoard = 32;
constexpr double kMinSearchBytes = 256 << 10;
constexpr double kMaxSearchBytes = 256 << 20;

// About the most boards that a search visits from a board with this many pegs.
double BoardsSearched(int pegs) { return std::pow(3, pegs); }

}  // namespace

Plan Workload::CheapestPlan(size_t max_bytes) const {
  double boards = 0;
  for (int pegs = 0; pegs <= kMaxCells; ++pegs) {
    boards += boards_by_pegs_[pegs] * BoardsSearched(pegs);
  }
  const double search_cost = boards * kCostOfSearchedBoard;
  const double table_cost = std::ldexp(kCostOfTableEntry, game_.shape().cell_count());

  // A short table is built even for one easy board, since it will serve the next call too.
  const std::optional<size_t> table_bytes = Table::BytesFor(game_);
  if (table_bytes && *table_bytes <= max_bytes && table_cost <= std::max(search_cost, kShortCost)) {
    return {.builds_table = true, .is_short = table_cost <= kShortCost};
  }
  const auto wanted = static_cast<size_t>(
      std::clamp(boards * kBytesOfSearchedBoard, kMinSearchBytes, kMaxSearchBytes));
  return {.is_short = search_cost <= kShortCost && wanted <= max_bytes,
          .scratch_bytes = std::min(wanted, max_bytes)};
}

}  // namespace pegbox::pegs

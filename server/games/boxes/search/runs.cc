#include "server/games/boxes/search/runs.h"

#include <algorithm>
#include <cassert>
#include <optional>

namespace pegbox::boxes {
namespace {

// The side by which a run that came in through `entry` leaves a box, if the box has just those two.
std::optional<Edge> ExitOf(const Grid& grid, const EdgeSet& undrawn, Box box, Edge entry) {
  if (box == Box::kOutside) return std::nullopt;
  int others = 0;
  Edge exit{};
  for (const Edge side : grid.SidesOf(box)) {
    if (side == entry || !undrawn.Contains(side)) continue;
    ++others;
    exit = side;
  }
  assert(others > 0);
  return others == 1 ? std::optional(exit) : std::nullopt;
}

}  // namespace

Edge SideAmong(const Grid& grid, Box box, const EdgeSet& edges) {
  const std::array<Edge, 4> sides = grid.SidesOf(box);
  size_t side = 0;
  while (side + 1 < sides.size() && !edges.Contains(sides[side])) ++side;
  assert(edges.Contains(sides[side]));
  return sides[side];
}

Run RunThrough(const Grid& grid, const EdgeSet& undrawn, Edge edge) {
  Run run = {.edges = {}, .ends = grid.BoxesOf(edge)};
  run.edges.Add(edge);
  for (Box& end : run.ends) {
    Edge last = edge;
    while (const std::optional<Edge> next = ExitOf(grid, undrawn, end, last)) {
      ++run.boxes;
      run.is_loop = *next == edge;
      if (run.is_loop) return run;
      run.edges.Add(last = *next);
      const auto [one, other] = grid.BoxesOf(last);
      end = one == end ? other : one;
    }
  }
  std::ranges::sort(run.ends);
  return run;
}

}  // namespace pegbox::boxes

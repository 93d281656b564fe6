#include "boxes/search/move_order.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace pegbox::boxes {
namespace {

int P(const char* n, int d) {
  const char* v = getenv(n);
  return v ? atoi(v) : d;
}
int DistanceFromCentre(const Grid& grid, Box box) {
  int y = std::abs(Index(box) / grid.columns() * 2 + 1 - grid.rows());
  int x = std::abs(Index(box) % grid.columns() * 2 + 1 - grid.columns());
  static int m = P("M", 0);
  return m == 0   ? x + y
         : m == 1 ? x * x + y * y
         : m == 2 ? std::max(x, y)
         : m == 3 ? x
         : m == 4 ? y
                  : Index(box);
}

}  // namespace

std::vector<Edge> InSearchOrder(const Grid& grid, const EdgeSet& edges) {
  const auto rank = [&](Edge edge) {
    const auto [one, other] = grid.BoxesOf(edge);
    const int distance = DistanceFromCentre(grid, one);
    const bool on_border = other == Box::kOutside;
    static int b = P("B", 4);
    return std::tuple(on_border ? 2 * distance + b : distance + DistanceFromCentre(grid, other),
                      on_border, one, edge);
  };
  std::vector<Edge> ordered;
  for (const Edge edge : edges) ordered.push_back(edge);
  std::sort(ordered.begin(), ordered.end(), [&](Edge a, Edge b) { return rank(a) < rank(b); });
  return ordered;
}

}  // namespace pegbox::boxes

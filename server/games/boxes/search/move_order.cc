#include "server/games/boxes/search/move_order.h"

#include <algorithm>
#include <tuple>

namespace pegbox::boxes {
namespace {

// Squared, in half boxes.
int DistanceFromCentre(const Grid& grid, Box box) {
  const int y = Index(box) / grid.columns() * 2 + 1 - grid.rows();
  const int x = Index(box) % grid.columns() * 2 + 1 - grid.columns();
  return x * x + y * y;
}

}  // namespace

std::vector<Edge> InSearchOrder(const Grid& grid, const EdgeSet& edges) {
  const auto rank = [&](Edge edge) {
    const auto [one, other] = grid.BoxesOf(edge);
    const bool on_border = other == Box::kOutside;
    return std::tuple(
        DistanceFromCentre(grid, one) + DistanceFromCentre(grid, on_border ? one : other),
        on_border, one, edge);
  };
  std::vector<Edge> ordered;
  for (const Edge edge : edges) ordered.push_back(edge);
  std::sort(ordered.begin(), ordered.end(), [&](Edge a, Edge b) { return rank(a) < rank(b); });
  return ordered;
}

}  // namespace pegbox::boxes

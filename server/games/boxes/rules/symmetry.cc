#include "server/games/boxes/rules/symmetry.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace pegbox::boxes {
namespace {

// In half steps from the top left dot: a box's centre is at odd coordinates, and the middle of an
// edge has one odd coordinate.
struct Point {
  int y;
  int x;
};

Point Image(const Grid& grid, int symmetry, Point point) {
  if ((symmetry & 1) != 0) point.x = 2 * grid.columns() - point.x;
  if ((symmetry & 2) != 0) point.y = 2 * grid.rows() - point.y;
  if ((symmetry & 4) != 0) std::swap(point.y, point.x);
  return point;
}

Edge Transposed(const Grid& grid, Edge edge) {
  const int dot = grid.DotsOf(edge).first - 1;
  const int row = dot / (grid.columns() + 1);
  const int column = dot % (grid.columns() + 1);
  const Grid other(grid.columns(), grid.rows());
  return grid.IsHorizontal(edge) ? other.Vertical(column, row) : other.Horizontal(column, row);
}

// Where each edge goes, for each way to lay the grid on the one that is no taller than it is wide.
const std::vector<std::vector<Edge>>& WaysToLay(const Grid& grid) {
  static std::array<std::once_flag, kMaxBoxes> made;
  static std::array<std::vector<std::vector<Edge>>, kMaxBoxes> by_size;
  const int size = (grid.rows() - 1) * kMaxGridSide + grid.columns() - 1;
  std::call_once(made[size], [&] {
    for (int symmetry = 0; symmetry < SymmetryCount(grid); ++symmetry) {
      std::vector<Edge>& images = by_size[size].emplace_back();
      for (const Edge edge : grid.edges()) {
        const Edge image = boxes::Image(grid, symmetry, edge);
        images.push_back(grid.rows() > grid.columns() ? Transposed(grid, image) : image);
      }
    }
  });
  return by_size[size];
}

}  // namespace

int SymmetryCount(const Grid& grid) { return grid.rows() == grid.columns() ? kMaxSymmetries : 4; }

Box Image(const Grid& grid, int symmetry, Box box) {
  const Point centre = {Index(box) / grid.columns() * 2 + 1, Index(box) % grid.columns() * 2 + 1};
  const auto [y, x] = Image(grid, symmetry, centre);
  return grid.BoxAt(y / 2, x / 2);
}

Edge Image(const Grid& grid, int symmetry, Edge edge) {
  const auto [from, to] = grid.DotsOf(edge);
  const int width = grid.columns() + 1;
  const Point middle = {(from - 1) / width + (to - 1) / width,
                        (from - 1) % width + (to - 1) % width};
  const auto [y, x] = Image(grid, symmetry, middle);
  return y % 2 == 0 ? grid.Horizontal(y / 2, x / 2) : grid.Vertical(y / 2, x / 2);
}

Position LeastImage(const Position& position) {
  const Grid& grid = position.grid;
  Position least = {grid.rows() > grid.columns() ? Grid(grid.columns(), grid.rows()) : grid,
                    position.rules, grid.edges()};
  for (const std::vector<Edge>& images : WaysToLay(grid)) {
    EdgeSet drawn;
    for (const Edge edge : position.drawn) drawn.Add(images[Index(edge)]);
    least.drawn = std::min(least.drawn, drawn);
  }
  return least;
}

}  // namespace pegbox::boxes

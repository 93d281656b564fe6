#include "server/games/boxes/rules/symmetry.h"

#include <utility>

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

}  // namespace pegbox::boxes

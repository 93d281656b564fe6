#include "server/games/pegs/rules/shape.h"

#include <algorithm>
#include <bit>

#include "server/base/error.h"
#include "server/games/pegs/rules/drawing.h"

namespace pegbox::pegs {
namespace {

std::vector<Move> FindJumps(const Shape& shape) {
  std::vector<Move> jumps;
  for (const Point step : ForwardSteps(shape.lattice())) {
    for (const Point point : shape.points()) {
      const Cell over = shape.CellAt({point.row + step.row, point.column + step.column});
      const Cell to = shape.CellAt({point.row + 2 * step.row, point.column + 2 * step.column});
      if (over == Cell::kNone || to == Cell::kNone) continue;
      jumps.push_back({shape.CellAt(point), over, to});
      jumps.push_back({to, over, shape.CellAt(point)});
    }
  }
  std::ranges::sort(jumps, {}, [](Move jump) { return std::pair(jump.from, jump.to); });
  return jumps;
}

std::vector<int> RowLengths(std::span<const Point> points) {
  std::vector<int> lengths;
  for (size_t i = 0; i < points.size(); ++i) {
    if (i == 0 || points[i].row != points[i - 1].row) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
}

std::string KeyOf(const Shape& shape) {
  std::string key = {static_cast<char>(shape.cell_count())};
  for (const Move jump : shape.jumps()) {
    if (jump.from > jump.to) continue;
    for (const Cell cell : {jump.from, jump.over, jump.to}) key += static_cast<char>(cell);
  }
  return key;
}

}  // namespace

std::string_view Name(Lattice lattice) {
  if (lattice == Lattice::kHexagonal) return "hexagonal";
  return lattice == Lattice::kSquare ? "square" : "diagonal";
}

std::vector<Point> ForwardSteps(Lattice lattice) {
  if (lattice == Lattice::kHexagonal) return {{0, 2}, {1, -1}, {1, 1}};
  if (lattice == Lattice::kSquare) return {{0, 1}, {1, 0}};
  return {{0, 1}, {1, 0}, {1, -1}, {1, 1}};
}

Shape::Shape(std::string_view name, Lattice lattice, std::string_view drawing) {
  const auto geometry = std::make_shared<Geometry>(
      Geometry{std::string(name), lattice, ParseDrawing(lattice, drawing)});
  geometry_ = geometry;
  geometry->row_lengths = RowLengths(points());
  geometry->jumps = FindJumps(*this);
  geometry->key = KeyOf(*this);
}

Shape Shape::Drawn(Lattice lattice, std::string_view drawing) {
  return {"custom", lattice, drawing};
}

Cell Shape::CellAt(Point point) const {
  const auto found = std::ranges::find(points(), point);
  return found == points().end() ? Cell::kNone : static_cast<Cell>(found - points().begin());
}

Cell Shape::CellNumbered(int64_t number) const {
  if (number < 1 || number > cell_count()) {
    throw InvalidArgument("shape {} has no cell {} (cells are numbered 1 to {} by rows)", name(),
                          number, cell_count());
  }
  return static_cast<Cell>(number - 1);
}

void Shape::RefuseMask(uint64_t mask) const {
  throw InvalidArgument("mask {} has bit {} set, but shape {} has {} cells (bit 0 is cell 1)", mask,
                        std::bit_width(mask) - 1, name(), cell_count());
}

}  // namespace pegbox::pegs

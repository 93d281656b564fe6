#include "server/games/pegs/rules/drawing.h"

#include <algorithm>

#include "server/base/character.h"
#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::pegs {
namespace {

Error At(Point point, const Error& error) {
  return error.At(fmt::format("line {}, character {}", point.row + 1, point.column + 1));
}

std::vector<Point> FindCells(std::string_view drawing) {
  std::vector<Point> cells;
  Point here = {0, 0};
  for (std::string_view rest = drawing; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\r\n")) continue;
    if (rest[0] == '\n' || rest[0] == '\r' || rest[0] == '/') {
      here = {here.row + 1, 0};
      continue;
    }
    if (rest[0] == '#' || rest[0] == '.') {
      cells.push_back(here);
    } else if (rest[0] != ' ') {
      throw At(here, InvalidArgument("{} is not '#' or '.' (a cell) or a space (no cell)",
                                     QuoteCharacter(rest)));
    }
    if (cells.size() > kMaxCells) {
      throw At(here, InvalidArgument("a shape may have at most {} cells", kMaxCells));
    }
    ++here.column;
  }
  return cells;
}

// On the hexagonal lattice, cells in one row or in neighbouring rows agree in row + column, mod 2.
void CheckHexagonal(const std::vector<Point>& cells) {
  for (size_t i = 1; i < cells.size(); ++i) {
    const int down = cells[i].row - cells[i - 1].row;
    if (down <= 1 && (down + cells[i].column - cells[i - 1].column) % 2 != 0) {
      throw At(cells[i], InvalidArgument("the cell is off the hexagonal lattice, where cells are "
                                         "two characters apart and neighbouring rows are offset "
                                         "by one, as in \" . .\\n. . .\""));
    }
  }
}

}  // namespace

std::vector<Point> ParseDrawing(Lattice lattice, std::string_view drawing) {
  std::vector<Point> cells = FindCells(drawing);
  if (cells.empty()) {
    throw InvalidArgument("there are no cells; draw a line for each row, with '#' or '.' for each");
  }
  if (lattice == Lattice::kHexagonal) CheckHexagonal(cells);

  const Point origin = {cells.front().row, std::ranges::min(cells, {}, &Point::column).column};
  for (Point& cell : cells) {
    const Point moved = {cell.row - origin.row, cell.column - origin.column};
    if (std::max(moved.row, moved.column) >= kMaxDrawingSpan) {
      throw At(cell, InvalidArgument("the cells may span at most {} lines and characters",
                                     kMaxDrawingSpan));
    }
    cell = moved;
  }
  return cells;
}

std::string QuoteCharacter(std::string_view text) { return Quote(FirstCharacter(text).bytes); }

}  // namespace pegbox::pegs

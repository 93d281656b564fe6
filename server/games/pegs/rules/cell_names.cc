// Cells by name: Shape::NameOf() and Shape::ParseCell().
#include <algorithm>
#include <cctype>
#include <charconv>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {
namespace {

int ColumnOf(Lattice lattice, Point point) {
  return lattice == Lattice::kHexagonal ? (point.column + point.row) / 2 : point.column;
}

// "a" to "z", then "aa", as in a spreadsheet.
std::string Letters(int column) {
  return (column < 26 ? "" : Letters(column / 26 - 1)) + static_cast<char>('a' + column % 26);
}

}  // namespace

std::string Shape::NameOf(Cell cell) const {
  int first_column = kMaxDrawingSpan;
  for (const Point point : points())
    first_column = std::min(first_column, ColumnOf(lattice(), point));
  const Point point = points()[Index(cell)];
  return fmt::format("{}{}", Letters(ColumnOf(lattice(), point) - first_column), point.row + 1);
}

Cell Shape::ParseCell(std::string_view text) const {
  int64_t number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && rest == text.data() + text.size()) return CellNumbered(number);

  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  for (int index = 0; index < cell_count(); ++index) {
    const auto cell = static_cast<Cell>(index);
    if (std::ranges::equal(text, NameOf(cell), {}, lower)) return cell;
  }
  throw InvalidArgument("shape {} has no cell {} (cells are numbered 1 to {}, or named {} to {})",
                        name(), Quote(text), cell_count(), NameOf(Cell{0}),
                        NameOf(static_cast<Cell>(cell_count() - 1)));
}

}  // namespace pegbox::pegs

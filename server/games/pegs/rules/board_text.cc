// Boards as text: Shape::ParseBoard() and Shape::Format().
#include <array>
#include <utility>

#include "server/base/error.h"
#include "server/games/pegs/rules/drawing.h"
#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {
namespace {

// What a text holds, before it is compared with a shape. Rows with no cells do not count.
struct Reading {
  Board board;
  int cells = 0;
  int rows = 0;
  std::array<int, kMaxCells> row_lengths{};
};

Reading Read(std::string_view text) {
  Reading reading;
  bool in_row = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '#' || c == '.') {
      if (!std::exchange(in_row, true)) ++reading.rows;
      if (reading.rows <= kMaxCells) ++reading.row_lengths[reading.rows - 1];
      if (c == '#' && reading.cells < kMaxCells) reading.board.pegs |= uint64_t{1} << reading.cells;
      ++reading.cells;
    } else if (c == '/' || c == '\n' || c == '\r') {
      in_row = false;
    } else if (c != ' ' && c != '\t') {
      throw InvalidArgument("character {} is {}; a cell is '#' (a peg) or '.' (empty)", i + 1,
                            QuoteCharacter(text.substr(i)));
    }
  }
  return reading;
}

Error Mismatch(const Shape& shape, std::string_view unit, int found, size_t wanted) {
  return InvalidArgument("found {} {}{}, but shape {} has {}, as in \"{}\"", found, unit,
                         found == 1 ? "" : "s", shape.name(), wanted,
                         shape.Format(shape.FullBoard()));
}

}  // namespace

Board Shape::ParseBoard(std::string_view text) const {
  const Reading reading = Read(text);
  if (reading.rows > 1) {
    if (reading.rows != std::ssize(row_lengths())) {
      throw Mismatch(*this, "row", reading.rows, row_lengths().size());
    }
    for (int row = 0; row < reading.rows; ++row) {
      if (reading.row_lengths[row] == row_lengths()[row]) continue;
      throw Mismatch(*this, "cell", reading.row_lengths[row], row_lengths()[row])
          .At(fmt::format("row {}", row + 1));
    }
  }
  if (reading.cells != cell_count()) {
    throw Mismatch(*this, "cell", reading.cells, cell_count());
  }
  return reading.board;
}

std::string Shape::Format(Board board) const {
  std::string text;
  for (int i = 0; i < cell_count(); ++i) {
    if (i > 0 && points()[i].row != points()[i - 1].row) text += '/';
    text += board.Has(static_cast<Cell>(i)) ? '#' : '.';
  }
  return text;
}

}  // namespace pegbox::pegs

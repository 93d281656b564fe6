#include "server/games/pegs/formats/board_list.h"

#include <algorithm>
#include <optional>

#include "server/base/text/csv_reader.h"
#include "server/base/text/json.h"
#include "server/base/text/scanner.h"

namespace pegbox::formats {
namespace {

constexpr int kMostLinesToHeader = 10;

struct Column {
  char separator;
  size_t index;
};

std::optional<Column> BoardColumn(std::string_view header) {
  for (const char separator : {',', ';', '\t'}) {
    const auto fields = text::SplitTypedRow(header, separator);
    for (size_t index = 0; fields && index < fields->size(); ++index) {
      if (text::Lower(text::Trim((*fields)[index])) == "board") return Column{separator, index};
    }
  }
  return std::nullopt;
}

std::vector<pegs::Board> ReadTable(text::Scanner rows, Column column, const pegs::Shape& shape,
                                   const Symbols& symbols) {
  std::vector<pegs::Board> boards;
  int64_t line = rows.next_line();
  try {
    for (std::string_view rest = rows.rest(); !rest.empty();) {
      const text::CsvRow row = text::FirstCsvRow(rest, column.separator);
      if (!std::ranges::all_of(row.fields, &std::string::empty)) {
        if (column.index >= row.fields.size()) throw InvalidArgument("the row has no board");
        boards.push_back(shape.ParseBoard(symbols.Translate(row.fields[column.index])));
      }
      line += std::ranges::count(row.text, '\n');
      rest.remove_prefix(row.text.size());
    }
  } catch (const Error& error) {
    throw error.At(fmt::format("line {}", line));
  }
  return boards;
}

// A board ends with the line that brings it to the shape's number of cells, or with a blank line.
std::vector<pegs::Board> ReadLines(std::string_view text, const pegs::Shape& shape) {
  std::vector<pegs::Board> boards;
  text::Scanner scanner(text);
  while (const auto first = scanner.Line()) {
    const int64_t first_line = scanner.line();
    std::string board;
    int64_t cells = 0;
    for (auto row = first; row;) {
      board.append(*row).append("\n");
      cells += std::ranges::count_if(*row, [](char c) { return c == '#' || c == '.'; });
      if (cells >= shape.cell_count() || row->find('/') != std::string_view::npos ||
          !text::HasOnly(*row, "#. \t"))
        break;
      const int64_t line = scanner.line();
      row = scanner.Line();
      if (scanner.line() > line + 1) break;
    }
    try {
      boards.push_back(shape.ParseBoard(board));
    } catch (const Error& error) {
      throw error.At(fmt::format("line {}", first_line));
    }
  }
  return boards;
}

}  // namespace

std::vector<pegs::Board> ReadBoardList(std::string_view text, const pegs::Shape& shape,
                                       const Symbols& symbols) {
  if (!text::Scanner(text).Line()) throw InvalidArgument("there are no boards in it");
  if (text::IsJsonLines(text, "board")) {
    std::vector<pegs::Board> boards;
    text::ReadJsonLines(text, [&](text::JsonRow& row) {
      if (!row.contains("board")) throw InvalidArgument("the row has no board");
      boards.push_back(shape.ParseBoard(symbols.Translate(row["board"])));
    });
    return boards;
  }
  text::Scanner scanner(text);
  // A spreadsheet may have a title and notes above its header.
  for (int looked = 0; looked < kMostLinesToHeader; ++looked) {
    const auto line = scanner.IndentedLine();
    if (!line || text::HasOnly(*line, "#. /")) break;
    if (const auto column = BoardColumn(*line)) return ReadTable(scanner, *column, shape, symbols);
  }
  return ReadLines(symbols.Translate(text), shape);
}

}  // namespace pegbox::formats

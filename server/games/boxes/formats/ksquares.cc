// KSquares' .dbl: the size, then an edge a line in the order played. Spaces are ignored.
//
//   3,2                 columns, rows
//   (0, 0) - (1, 0)     two dots as (column, row), from the top left
//   # a comment
#include <algorithm>
#include <array>

#include "server/base/quote.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

std::optional<std::string_view> NextLine(text::Scanner& scanner) {
  auto line = scanner.Line();
  while (line && line->starts_with('#')) line = scanner.Line();
  return line;
}

// Whether the line is `pattern`, in which each N stands for a number.
bool Matches(std::string_view line, std::string_view pattern) {
  std::string form;
  for (const char c : text::WithoutBlanks(line)) {
    const bool digit = c >= '0' && c <= '9';
    if (!digit || !form.ends_with('N')) form += digit ? 'N' : c;
  }
  return form == pattern;
}

constexpr std::string_view kSize = "N,N";
constexpr std::string_view kEdge = "(N,N)-(N,N)";

template <size_t kCount>
std::array<int64_t, kCount> Numbers(std::string_view line, std::string_view pattern,
                                    std::string_view expected) {
  if (!Matches(line, pattern)) {
    throw InvalidArgument("expected {}, but found {}", expected, Quote(line));
  }
  const std::string packed = text::WithoutBlanks(line);
  text::Scanner words(packed);
  std::array<int64_t, kCount> numbers{};
  for (int64_t& number : numbers) number = text::ParseNumber(words.Word("(,)-"), expected);
  return numbers;
}

boxes::Edge ReadEdge(std::string_view line, const boxes::Grid& grid) {
  const auto [x1, y1, x2, y2] = Numbers<4>(line, kEdge, "an edge, such as (0, 0) - (1, 0)");
  if (std::max(x1, x2) > grid.columns() || std::max(y1, y2) > grid.rows()) {
    throw InvalidArgument("{} leaves the grid, whose dots run from (0, 0) to ({}, {})", Quote(line),
                          grid.columns(), grid.rows());
  }
  if (std::abs(x1 - x2) + std::abs(y1 - y2) != 1) {
    throw InvalidArgument("the dots of {} are not adjacent", Quote(line));
  }
  const auto row = static_cast<int>(std::min(y1, y2));
  const auto column = static_cast<int>(std::min(x1, x2));
  return y1 == y2 ? grid.Horizontal(row, column) : grid.Vertical(row, column);
}

}  // namespace

bool IsKSquares(std::string_view text) {
  text::Scanner scanner(text);
  return Matches(NextLine(scanner).value_or(""), kSize) &&
         NextLine(scanner).value_or("").starts_with('(');
}

GameRecord ReadKSquares(std::string_view text, const GameOptions& options) {
  CheckOnlyGame(options);
  text::Scanner scanner(text);
  return scanner.NamingTheLine([&] {
    const auto [columns, rows] =
        Numbers<2>(NextLine(scanner).value_or(""), kSize, "the columns and rows, such as 3,2");
    GameRecord record({boxes::Grid(rows, columns), boxes::Rules::kClassic});
    while (const auto line = NextLine(scanner)) record.Play(ReadEdge(*line, record.grid()));
    return record;
  });
}

}  // namespace pegbox::formats

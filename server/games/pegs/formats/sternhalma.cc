#include "server/games/pegs/formats/sternhalma.h"

#include <algorithm>
#include <array>

#include "server/base/quote.h"
#include "server/base/text/judge.h"
#include "server/base/text/look_alikes.h"
#include "server/games/pegs/formats/weights_text.h"
#include "server/games/pegs/rules/shape.h"

namespace pegbox::formats {
namespace {

constexpr int kCells = 19;
constexpr std::array<int, 5> kRowLengths = {3, 4, 5, 4, 3};
constexpr int kContestMaxWeight = 1'000'000;
constexpr size_t kContestMaxBoards = 10'000;

// Also true of a row with a mistake in it, so that the mistake is reported as a board's.
bool LooksLikeBoardRow(std::string_view line) {
  const bool has_digit = line.find_first_of("0123456789") != std::string_view::npos;
  return line[0] == '#' || line[0] == '.' || (!has_digit && !text::HasOnly(line, ",; \t"));
}

// The weights and the count end where the boards begin. The first line may be a title.
std::string_view ReadHeader(std::string_view text, text::Scanner& scanner) {
  scanner.Line();
  for (text::Scanner ahead = scanner; const auto line = ahead.Line(); scanner = ahead) {
    if (LooksLikeBoardRow(*line)) break;
  }
  const std::string_view header = text.substr(0, text.size() - scanner.rest().size());
  return header.substr(0, header.find_last_not_of(",; \t\n") + 1);
}

// The cells of one line, as the low bits of a mask.
struct Cells {
  uint64_t pegs = 0;
  int count = 0;
};

Cells ReadCells(std::string_view line) {
  Cells cells;
  for (const char c : line) {
    if (c == '#' || c == '.') {
      cells.pegs |= static_cast<uint64_t>(c == '#') << cells.count++ % 64;
    } else if (c != ' ' && c != '\t' && c != '/') {
      throw InvalidArgument("{} is not a row of cells, each '#' (a peg) or '.' (empty)",
                            Quote(line));
    }
  }
  return cells;
}

// Five rows, or the whole board on one line. Nothing if the text ends first.
std::optional<pegs::Board> ReadBoard(text::Scanner& scanner, size_t number) {
  pegs::Board board;
  int filled = 0;
  for (size_t row = 0; row < kRowLengths.size(); ++row) {
    const auto line = scanner.Line();
    if (!line) return std::nullopt;
    const Cells cells = ReadCells(*line);
    if (row == 0 && cells.count == kCells) return pegs::Shape::Hex19().ParseBoard(*line);
    if (cells.count != kRowLengths[row]) {
      throw InvalidArgument("row {} of board {} needs {} cells, but {} has {}", row + 1, number,
                            kRowLengths[row], Quote(*line), cells.count);
    }
    board.pegs |= cells.pegs << filled;
    filled += cells.count;
  }
  return board;
}

std::string Tidy(const SternhalmaFile& file) {
  std::string text;
  const int32_t* weight = file.weights.values().data();
  for (const int length : kRowLengths) {
    for (int i = 1; i <= length; ++i)
      text += fmt::format("{}{}", *weight++, i < length ? ' ' : '\n');
  }
  text += fmt::format("{}\n", file.boards.size());
  const pegs::Shape shape = pegs::Shape::Hex19();
  for (const pegs::Board board : file.boards) text += shape.Format(board) + '/';
  std::ranges::replace(text, '/', '\n');
  return text;
}

}  // namespace

SternhalmaFile ReadSternhalma(std::string_view text) {
  const text::FoldedText folded(text);
  text = folded.view();
  text::Scanner scanner(text);
  const std::string_view header = ReadHeader(text, scanner);
  if (header.empty()) throw InvalidArgument("line 1: expected 19 weights, but found nothing");
  const size_t count_start = header.find_last_of(",; \t\n") + 1;
  const int64_t count = scanner.NamingTheLine(
      [&] { return text::ParseCaseCount(header.substr(count_start), "boards"); });
  if (count_start == 0) throw InvalidArgument("line 1: expected 19 weights before the count");

  SternhalmaFile file = {pegs::ParseWeights(header.substr(0, count_start))};
  scanner.NamingTheLine([&] {
    if (file.weights.size() != kCells) {
      throw InvalidArgument(
          "expected {} numbers before the boards, 19 weights and a count, but "
          "found {}",
          kCells + 1, file.weights.size() + 1);
    }
    while (std::ssize(file.boards) < count) {
      const auto board = ReadBoard(scanner, file.boards.size() + 1);
      if (!board) {
        throw InvalidArgument("the file announces {}, but ends after {}",
                              text::Counted(count, "board", "boards"), file.boards.size());
      }
      file.boards.push_back(*board);
    }
  });
  file.warning = text::StrayText(scanner, count, "boards");
  return file;
}

void CheckStrictly(const SternhalmaFile& file, std::string_view bytes) {
  text::CheckLayout(bytes, Tidy(file));
  const pegs::Shape shape = pegs::Shape::Hex19();
  for (int cell = 0; cell < kCells; ++cell) {
    if (const int weight = file.weights.values()[cell]; std::abs(weight) > kContestMaxWeight) {
      throw InvalidArgument("line {}: the contest allows weights from {} to {}, but found {}",
                            shape.points()[cell].row + 1, -kContestMaxWeight, kContestMaxWeight,
                            weight);
    }
  }
  if (file.boards.empty() || file.boards.size() > kContestMaxBoards) {
    throw InvalidArgument("line {}: the contest allows 1 to {} boards, but found {}",
                          kRowLengths.size() + 1, kContestMaxBoards, file.boards.size());
  }
}

}  // namespace pegbox::formats

#include "client/cli/contest/sternhalma_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "client/cli/contest/judge.h"
#include "server/base/quote.h"
#include "server/base/text/look_alikes.h"
#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::formats {
namespace {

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

// A line for each row, or the whole board on one line. Nothing if the text ends first.
std::optional<pegs::Board> ReadBoard(text::Scanner& scanner, const pegs::Shape& shape,
                                     size_t number) {
  const std::span<const int> lengths = shape.row_lengths();
  pegs::Board board;
  int filled = 0;
  for (size_t row = 0; row < lengths.size(); ++row) {
    const auto line = scanner.Line();
    if (!line) return std::nullopt;
    const Cells cells = ReadCells(*line);
    if (row == 0 && cells.count == shape.cell_count()) return shape.ParseBoard(*line);
    if (cells.count != lengths[row]) {
      throw InvalidArgument("row {} of board {} needs {} cells, but {} has {}", row + 1, number,
                            lengths[row], Quote(*line), cells.count);
    }
    board.pegs |= cells.pegs << filled;
    filled += cells.count;
  }
  return board;
}

// Reads boards that have exactly the contest's layout, eight bytes at a time. '.' is 0x2E and '#'
// is 0x23, so a byte's lowest bit tells them apart, and a peg differs from an empty cell by 0x0D.
class TidyBoardReader {
 public:
  explicit TidyBoardReader(const pegs::Shape& shape) : empty_(shape.Format({}) + '/') {
    std::ranges::replace(empty_, '/', '\n');
    for (size_t at = 0, cell = 0; at < empty_.size(); ++at) {
      if (at % 8 == 0) words_.emplace_back();
      Word& word = words_.back();
      word.used |= uint64_t{0xFF} << at % 8 * 8;
      word.empty |= static_cast<uint64_t>(empty_[at]) << at % 8 * 8;
      if (empty_[at] == '\n') continue;
      word.cells |= uint64_t{1} << at % 8 * 8;
      for (size_t bits = 0; bits < word.pegs.size(); ++bits)
        word.pegs[bits] |= (bits >> at % 8 & 1) << cell;
      ++cell;
    }
  }

  // Takes such boards off the front of `text`, until there are `count` or the next is not one.
  void Read(std::string_view& text, size_t count, std::vector<pegs::Board>& boards) const {
    static_assert(std::endian::native == std::endian::little);
    // Multiplying by this gathers the lowest bit of each byte into the highest byte.
    constexpr uint64_t kGather = 0x0102040810204080;
    for (; boards.size() < count && text.size() >= 8 * words_.size();
         text.remove_prefix(empty_.size())) {
      pegs::Board board;
      uint64_t faults = 0;
      for (size_t i = 0; i < words_.size(); ++i) {
        uint64_t bytes = 0;
        std::memcpy(&bytes, &text[8 * i], 8);
        const uint64_t pegs = bytes & words_[i].cells;
        faults |= (bytes ^ (pegs * 0x0D) ^ words_[i].empty) & words_[i].used;
        board.pegs |= words_[i].pegs[pegs * kGather >> 56];
      }
      if (faults != 0) return;
      boards.push_back(board);
    }
  }

 private:
  // Eight bytes of a board's text.
  struct Word {
    uint64_t used = 0;                    // 0xFF in each that is a part of the board.
    uint64_t cells = 0;                   // 1 in each that is a cell.
    uint64_t empty = 0;                   // As they are on the empty board.
    std::array<uint64_t, 256> pegs = {};  // By a bit for each byte that is '#'.
  };

  std::string empty_;
  std::vector<Word> words_;
};

void ReadTidyBoards(const TidyBoardReader& reader, text::Scanner& scanner, size_t count,
                    std::vector<pegs::Board>& boards) {
  std::string_view rest = scanner.rest();
  const size_t before = boards.size();
  reader.Read(rest, count, boards);
  if (boards.size() == before) return;
  // The scanner reads the last of their lines itself, since an error may come to name that line.
  const char* const end = rest.data() - 1;
  const std::string_view taken(scanner.rest().data(), end);
  scanner.SkipTo(scanner.rest().substr(taken.rfind('\n') + 1));
  scanner.Line();
}

}  // namespace

std::string InContestLayout(const SternhalmaFile& file) {
  std::string text;
  const int32_t* weight = file.weights.values().data();
  for (const int length : file.shape.row_lengths()) {
    for (int i = 1; i <= length; ++i)
      text += fmt::format("{}{}", *weight++, i < length ? ' ' : '\n');
  }
  text += fmt::format("{}\n", file.boards.size());
  for (const pegs::Board board : file.boards) text += file.shape.Format(board) + '/';
  std::ranges::replace(text, '/', '\n');
  return text;
}

SternhalmaFile ReadSternhalma(std::string_view text, const pegs::Shape& shape) {
  const int cells = shape.cell_count();
  const text::FoldedText folded(text);
  text = folded.view();
  text::Scanner scanner(text);
  const std::string_view header = ReadHeader(text, scanner);
  if (header.empty())
    throw InvalidArgument("line 1: expected {} weights, but found nothing", cells);
  const size_t count_start = header.find_last_of(",; \t\n") + 1;
  const int64_t count = scanner.NamingTheLine(
      [&] { return text::ParseCaseCount(header.substr(count_start), "boards"); });
  if (count_start == 0)
    throw InvalidArgument("line 1: expected {} weights before the count", cells);

  SternhalmaFile file = {shape, pegs::ParseWeights(header.substr(0, count_start))};
  scanner.NamingTheLine([&] {
    if (file.weights.size() != cells) {
      throw InvalidArgument(
          "expected {} numbers before the boards, {} weights and a count, but found {}", cells + 1,
          cells, file.weights.size() + 1);
    }
    file.boards.reserve(std::min<size_t>(count, text.size() / cells));
    const TidyBoardReader tidy_reader(shape);
    while (std::ssize(file.boards) < count) {
      ReadTidyBoards(tidy_reader, scanner, count - 1, file.boards);
      const auto board = ReadBoard(scanner, shape, file.boards.size() + 1);
      if (!board) {
        throw InvalidArgument("the file announces {}, but ends after {}",
                              text::Counted(count, "board", "boards"), file.boards.size());
      }
      file.boards.push_back(*board);
    }
  });
  file.warning = text::TrailingTextWarning(scanner, count, "boards");
  return file;
}

void CheckStrictly(const SternhalmaFile& file, std::string_view bytes) {
  text::CheckLayout(bytes, InContestLayout(file));
  const pegs::Shape& shape = file.shape;
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    if (const int weight = file.weights.values()[cell]; std::abs(weight) > kContestMaxWeight) {
      throw InvalidArgument("line {}: the contest allows weights from {} to {}, but found {}",
                            shape.points()[cell].row + 1, -kContestMaxWeight, kContestMaxWeight,
                            weight);
    }
  }
  if (file.boards.empty() || file.boards.size() > kContestMaxBoards) {
    throw InvalidArgument("line {}: the contest allows 1 to {} boards, but found {}",
                          shape.row_lengths().size() + 1, kContestMaxBoards, file.boards.size());
  }
}

}  // namespace pegbox::formats

#include "server/games/pegs/formats/jump_list.h"

#include <algorithm>

#include "server/base/quote.h"
#include "server/base/text/scanner.h"

namespace pegbox::formats {
namespace {

using pegs::Board;
using pegs::Cell;
using pegs::Move;
using pegs::Shape;

constexpr std::string_view kSeparators = ",;";

std::string_view WithoutNumber(std::string_view word) {
  const size_t end = word.find_first_not_of("0123456789");
  const bool is_numbered = end > 0 && end != std::string_view::npos &&
                           std::string_view(".):").find(word[end]) != std::string_view::npos;
  word.remove_prefix(is_numbered ? end + 1 : 0);
  return word;
}

// The word and those that blanks around a dash split from it.
std::string WholeMove(std::string_view first, text::Scanner& scanner) {
  std::string move(first);
  for (text::Scanner ahead = scanner; const auto next = ahead.UncommentedWord(kSeparators);
       scanner = ahead) {
    if (ahead.line() != scanner.line() || (!move.ends_with('-') && !next->starts_with('-'))) break;
    move += *next;
  }
  if (move.ends_with('.')) move.pop_back();  // The end of a sentence.
  return move;
}

Move LegalJump(const Shape& shape, Board board, Cell from, Cell to, CellLabels labels) {
  const auto label = [&](Cell cell) { return Label(shape, cell, labels); };
  const auto jump = std::ranges::find_if(
      shape.jumps(), [&](Move any) { return any.from == from && any.to == to; });
  if (jump == shape.jumps().end()) {
    throw InvalidArgument("{} and {} are not the ends of three cells in a line", label(from),
                          label(to));
  }
  if (!board.Has(from)) throw InvalidArgument("there is no peg on {} by then", label(from));
  if (!board.Has(jump->over))
    throw InvalidArgument("there is no peg to jump on {} by then", label(jump->over));
  if (board.Has(to)) throw InvalidArgument("{} is not empty by then", label(to));
  return *jump;
}

void AddJumps(std::string_view move, const Shape& shape, Board& board, std::vector<Move>& jumps) {
  if (move.find('-') == std::string_view::npos || move.starts_with('-') || move.ends_with('-')) {
    throw InvalidArgument("write the cells that a peg leaves and lands on, as in d2-d4 or 5-17");
  }
  const CellLabels labels =
      text::HasOnly(move, "0123456789-") ? CellLabels::kNumbers : CellLabels::kNames;
  text::Scanner cells(move);
  Cell from = shape.ParseCell(cells.Word("-").value_or(""));
  while (const auto word = cells.Word("-")) {
    jumps.push_back(LegalJump(shape, board, from, shape.ParseCell(*word), labels));
    board = board.After(jumps.back());
    from = jumps.back().to;
  }
}

}  // namespace

std::string Label(const Shape& shape, Cell cell, CellLabels labels) {
  return labels == CellLabels::kNames ? shape.NameOf(cell) : std::to_string(Number(cell));
}

std::vector<std::string> WriteMoves(const Shape& shape, std::span<const Move> jumps,
                                    CellLabels labels) {
  std::vector<std::string> moves;
  Cell landed = Cell::kNone;
  for (const Move jump : jumps) {
    if (jump.from != landed) moves.push_back(Label(shape, jump.from, labels));
    moves.back().append("-").append(Label(shape, jump.to, labels));
    landed = jump.to;
  }
  return moves;
}

std::vector<Move> ReadJumps(std::string_view text, const Shape& shape, Board start) {
  std::vector<Move> jumps;
  text::Scanner scanner(text);
  int count = 0;
  while (const auto word = scanner.UncommentedWord(kSeparators)) {
    if (WithoutNumber(*word).empty()) continue;
    const std::string move = WholeMove(WithoutNumber(*word), scanner);
    ++count;
    try {
      AddJumps(move, shape, start, jumps);
    } catch (const Error& error) {
      throw error.At(fmt::format("move {}, {}", count, Quote(move)));
    }
  }
  if (jumps.empty() && text.find('#') != std::string_view::npos) {
    throw InvalidArgument("it holds no moves, since # starts a comment");
  }
  return jumps;
}

}  // namespace pegbox::formats

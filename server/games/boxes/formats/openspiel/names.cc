// OpenSpiel's moves by name: h (going right) or v (going down), then the dot's row and column.
// Neither form states a size.
//
//   P1(h,0,0) P2(v,0,1)     from ActionToString(), with the player
//   h 0 0                   from Kaggle's replays
#include <algorithm>

#include "server/base/quote.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

using boxes::Player;

constexpr std::string_view kNameSeparators = ",;()[]\"'";

struct NamedMove {
  std::optional<Player> player;
  bool horizontal;
  int64_t row;
  int64_t column;

  std::string Name() const { return fmt::format("{} {} {}", horizontal ? 'h' : 'v', row, column); }
};

// The first word of the next move. Comments are skipped, and so is a number as in "1." or "1)".
std::optional<std::string_view> FirstWord(text::Scanner& scanner) {
  const auto word = scanner.UncommentedWord(kNameSeparators);
  if (!word || !text::HasOnly(*word, "0123456789.:")) return word;
  const auto next = scanner.Word(kNameSeparators);
  return next ? next : word;
}

bool IsPlayer(std::optional<std::string_view> word) { return word == "P1" || word == "P2"; }

bool IsDirection(std::optional<std::string_view> word) {
  return word && word->size() == 1 && text::HasOnly(*word, "hvHV");
}

std::optional<NamedMove> NextMove(text::Scanner& scanner) {
  auto word = FirstWord(scanner);
  if (!word) return std::nullopt;
  std::optional<Player> player;
  if (IsPlayer(word)) {
    player = word == "P1" ? Player::kFirst : Player::kSecond;
    word = scanner.Word(kNameSeparators);
  }
  if (!IsDirection(word)) {
    throw InvalidArgument("expected a move, such as P1(h,0,0) or h 0 0, but found {}",
                          Quote(word.value_or("")));
  }
  const int64_t row = text::ParseNumber(scanner.Word(kNameSeparators), "a dot's row");
  const int64_t column = text::ParseNumber(scanner.Word(kNameSeparators), "a dot's column");
  return NamedMove{player, word == "h" || word == "H", row, column};
}

GameRecord PlayMoves(text::Scanner& scanner, const boxes::Grid& grid) {
  GameRecord record({grid, boxes::Rules::kClassic});
  while (const auto move = NextMove(scanner)) {
    if (move->player && move->player != record.now().to_move()) {
      throw InvalidArgument("move {} is the {} player's, but it is the {} player's turn",
                            record.moves().size() + 1, Name(*move->player),
                            Name(record.now().to_move()));
    }
    record.Play(EdgeFromDot(grid, move->horizontal, move->row, move->column, move->Name()));
  }
  return record;
}

// The moves fit every grid that is large enough, unless they fill the smallest.
Error SizeMissingFromNames(text::Scanner& scanner) {
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t count = 0;
  for (; const auto move = NextMove(scanner); ++count) {
    rows = std::max(rows, move->row);
    columns = std::max(columns, move->column);
  }
  const auto grid = IfLegal([&] { return boxes::Grid(rows, columns); });
  const bool finished = grid && grid->edge_count() == count;
  return SizeMissing("its moves do not state a size",
                     finished ? std::vector{*grid} : std::vector<boxes::Grid>());
}

}  // namespace

bool IsActionNames(std::string_view text) {
  text::Scanner scanner(text);
  const auto first = FirstWord(scanner);
  if (!IsDirection(IsPlayer(first) ? scanner.Word(kNameSeparators) : first)) return false;
  return text::HasOnly(scanner.Word(kNameSeparators).value_or("?"), "0123456789");
}

GameRecord ReadActionNames(std::string_view text, const GameOptions& options) {
  CheckOnlyGame(options);
  text::Scanner scanner(text);
  if (!options.grid) throw scanner.NamingTheLine([&] { return SizeMissingFromNames(scanner); });
  return scanner.NamingTheLine([&] { return PlayMoves(scanner, *options.grid); });
}

}  // namespace pegbox::formats

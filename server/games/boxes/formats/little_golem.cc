// Little Golem's records: any number of games, each as tags and then turns.
//
//   [Size "5"]
//   ;b[hdb];r[vce];b[haevbe]
//
// b is the first player and r the second. An edge is h (going right) or v (going down), then its
// dot's row and column as letters from a.
#include <set>

#include "server/base/quote.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

using boxes::Grid;
using boxes::Player;

// Sees each line in turn. A game starts with a tag after moves, or with a tag that the last game
// already has, since that one may have had no moves.
class GameStarts {
 public:
  bool operator()(std::string_view line) {
    const bool is_tag = line.starts_with('[');
    const std::string_view name = is_tag ? text::Scanner(line).Word("[]\"").value_or("") : "";
    const bool starts = !in_game_ || (is_tag && (in_moves_ || tags_.contains(name)));
    if (starts) tags_.clear();
    if (is_tag) tags_.insert(name);
    in_game_ = true;
    in_moves_ = !is_tag;
    return starts;
  }

 private:
  std::set<std::string_view> tags_;
  bool in_game_ = false;
  bool in_moves_ = false;
};

// Reads a game's tags, and leaves the scanner before its moves, if it has any.
std::optional<Grid> ReadTags(text::Scanner& scanner) {
  std::optional<Grid> grid;
  GameStarts starts;
  bool first = true;
  for (text::Scanner ahead = scanner; const auto line = ahead.Line(); first = false) {
    if (!line->starts_with('[') || starts(*line) != first) break;
    scanner = ahead;
    if (text::Scanner words(*line); words.Word("[]\"") == "Size") {
      const int64_t side = text::ParseNumber(words.Word("[]\""), "the boxes along a side");
      grid = Grid(side, side);
    }
  }
  return grid;
}

boxes::Edge ReadEdge(std::string_view letters, const Grid& grid) {
  if (letters.size() != 3 || (letters[0] != 'h' && letters[0] != 'v')) {
    throw InvalidArgument("expected an edge, such as hab or vca, but found {}", Quote(letters));
  }
  return EdgeFromDot(grid, letters[0] == 'h', letters[1] - 'a', letters[2] - 'a', letters);
}

void PlayTurn(std::string_view turn, GameRecord& record) {
  if (!(turn.starts_with("b[") || turn.starts_with("r[")) || !turn.ends_with(']')) {
    throw InvalidArgument("expected a turn, such as ;b[hab], but found {}", Quote(turn));
  }
  const Player player = turn[0] == 'b' ? Player::kFirst : Player::kSecond;
  std::string_view edges = turn.substr(2, turn.size() - 3);
  if (edges.ends_with("resign")) edges.remove_suffix(std::string_view("resign").size());
  for (size_t at = 0; at < edges.size(); at += 3) {
    if (player != record.now().to_move()) {
      throw InvalidArgument("in {}, it is not {}'s turn to draw {}", Quote(turn), turn[0],
                            Quote(edges.substr(at, 3)));
    }
    record.Play(ReadEdge(edges.substr(at, 3), record.grid()));
  }
}

GameRecord ReadTurns(text::Scanner& scanner, const Grid& grid) {
  GameRecord record({grid, boxes::Rules::kClassic});
  while (const auto word = scanner.Word(";")) {
    if (word->starts_with('[')) break;
    const bool is_result = *word == "1-0" || *word == "0-1" || *word == "1/2-1/2" || *word == "*";
    if (!is_result) PlayTurn(*word, record);
  }
  return record;
}

// The turns fit every grid that is large enough, so they can only suggest a size.
Error SizeMissing(const text::Scanner& turns) {
  std::string hint;
  for (int side = 1; side <= boxes::kMaxGridSide && hint.empty(); ++side) {
    try {
      text::Scanner scanner = turns;
      if (!ReadTurns(scanner, Grid(side, side)).now().IsOver()) break;
      hint = fmt::format(" (it is a finished game on {0}x{0})", side);
    } catch (const Error&) {
      continue;
    }
  }
  return InvalidArgument("the game has no Size tag; give --size{}", hint);
}

}  // namespace

bool IsLittleGolem(std::string_view text) {
  const std::string start = text::WithoutBlanks(text::Trim(text).substr(0, 20));
  const bool is_tag = start.size() > 1 && start[0] == '[' && start[1] >= 'A' && start[1] <= 'Z';
  return is_tag || start.starts_with(";b[") || start.starts_with(";r[");
}

GameRecord ReadLittleGolem(std::string_view text, const GameOptions& options) {
  text::Scanner scanner = FindGame(text, options, GameStarts());
  return scanner.NamingTheLine([&] {
    const std::optional<Grid> tagged = ReadTags(scanner);
    if (!tagged && !options.grid) throw SizeMissing(scanner);
    return ReadTurns(scanner, tagged ? *tagged : *options.grid);
  });
}

}  // namespace pegbox::formats

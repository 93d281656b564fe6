// David Wilson's diagrams.
//
//   0 7000 25 B     a handicap; optionally two sizes for his analyser; after those, the mover
//   +-+ +
//   |A|             A is the first player
//   +-+ +
#include "server/base/quote.h"
#include "server/games/boxes/formats/diagram.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

using boxes::Player;

bool StartsDiagram(std::optional<std::string_view> line) {
  return line && line->starts_with('+') && line->ends_with('+');
}

std::optional<Player> ReadMover(std::string_view header) {
  text::Scanner words(header);
  if (const std::string_view handicap = words.Word().value_or(""); handicap != "0") {
    throw InvalidArgument(
        "the first field, the handicap, is {}; only 0 is the game that pegbox solves",
        Quote(handicap));
  }
  while (const auto word = words.Word()) {
    if ((*word == "A" || *word == "B") && text::Trim(words.rest()).empty()) {
      return *word == "A" ? Player::kFirst : Player::kSecond;
    }
    text::ParseNumber(word, "a number or, at the end, A or B for the player to move");
  }
  return std::nullopt;
}

}  // namespace

bool IsWilson(std::string_view text) {
  text::Scanner scanner(text);
  return StartsDiagram(scanner.Line()) || StartsDiagram(scanner.Line());
}

GameRecord ReadWilson(std::string_view text, const GameOptions& options) {
  CheckOnlyGame(options);
  text::Scanner scanner(text);
  std::optional<Player> mover;
  if (!StartsDiagram(text::Scanner(text).Line())) {
    mover = scanner.NamingTheLine([&] { return ReadMover(scanner.Line().value_or("")); });
  }
  return ClassicGame(ReadDiagram(scanner, std::nullopt), mover ? mover : options.to_move);
}

}  // namespace pegbox::formats

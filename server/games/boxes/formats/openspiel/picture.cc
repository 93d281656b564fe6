// OpenSpiel's picture of a state, from str(state) or ToString(). It names no mover. Text around it
// is ignored, and so is a "#" before each line, as in OpenSpiel's playthroughs.
//
//   ┌───┬╴ ╶┐
//   │ 2 │
//   └───┴╴ ╶┘
#include <algorithm>

#include "server/base/character.h"
#include "server/base/quote.h"
#include "server/games/boxes/formats/diagram.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

// Far more than a line of the widest grid takes.
constexpr size_t kMaxLineBytes = 1000;

bool StartsWith(std::string_view line, std::string_view corner) {
  if (line.starts_with('#')) line.remove_prefix(1);
  return text::Trim(line).starts_with(corner);
}

// Tables are drawn with the same corner, but have a longer line after it.
bool IsTopRow(std::string_view line) {
  return StartsWith(line, "┌╴") || StartsWith(line, "┌───┬") || StartsWith(line, "┌───┐");
}

// The character's counterpart in a Diagram.
char ToAscii(std::string_view character) {
  const auto is_in = [&](std::string_view set) {
    return character.size() == std::string_view{"┌"}.size() &&
           set.find(character) != std::string_view::npos;
  };
  if (is_in("┌┬┐├┼┤└┴┘")) return '+';
  if (is_in("╴╶") || character == " " || character == "#") return ' ';
  if (character == "\t") return '\t';
  if (character == "─") return '-';
  if (character == "│") return '|';
  if (character == "1") return 'A';
  if (character == "2") return 'B';
  throw InvalidArgument("{} is not a part of OpenSpiel's picture", Quote(character));
}

// A tab between the two stubs of an undrawn edge stands for the one space that was there.
std::string LineInAscii(std::string_view line) {
  if (line.size() > kMaxLineBytes) throw InvalidArgument("the line is too long for a picture");
  std::string ascii;
  for (bool after_stub = false; !line.empty();) {
    const std::string_view character = FirstCharacter(line).bytes;
    ascii += after_stub && character == "\t" ? ' ' : ToAscii(character);
    after_stub = character == "╴";
    line.remove_prefix(character.size());
  }
  return ascii;
}

// The picture in ASCII, with each row on the line that it had.
std::string PictureInAscii(text::Scanner& scanner) {
  std::string ascii;
  for (int64_t last_line = 1; const auto line = scanner.IndentedLine();) {
    ascii.append(scanner.line() - last_line, '\n').append(LineInAscii(*line));
    last_line = scanner.line();
    if (StartsWith(text::Trim(*line), "└")) return ascii;
  }
  throw InvalidArgument("the picture ends before its last row of dots, which starts with └");
}

}  // namespace

bool IsOpenSpielPicture(std::string_view text) {
  // In a list of moves, a picture is only a comment.
  if (IsDotPairs(text) && text::Scanner(text).UncommentedLine()) return false;
  for (text::Scanner scanner(text); const auto line = scanner.Line();) {
    if (IsTopRow(*line)) return true;
  }
  return false;
}

GameRecord ReadOpenSpielPicture(std::string_view text, const GameOptions& options) {
  RefuseStrayPairs(text::Scanner(text));
  text::Scanner scanner = FindGame(text, options, IsTopRow);
  const std::string ascii = scanner.NamingTheLine([&] { return PictureInAscii(scanner); });
  return ClassicGame(ReadDiagram(text::Scanner(ascii), std::nullopt), options.to_move);
}

}  // namespace pegbox::formats

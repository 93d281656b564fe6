// Dot pairs: the two dots of each edge, in the order played.
//
//   1-2 5-6     or     1 2      or     (1, 2), (5, 6)   # a comment
//                      5 6
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

constexpr std::string_view kSeparators = ",;()[]";

// The same lines without comments, and with each dash as a word of its own.
std::string Spaced(std::string_view text) {
  std::string spaced;
  bool in_comment = false;
  for (const char c : text) {
    in_comment = c == '#' || (in_comment && c != '\n');
    if (in_comment) continue;
    spaced += c == '-' ? " - " : std::string_view(&c, 1);
  }
  return spaced;
}

// A case copied from a contest file starts with its count of moves.
bool StartsWithCount(std::string_view text) {
  text::Scanner scanner(text);
  const auto first = scanner.Word(kSeparators);
  const int64_t dots = text::CountWords(scanner.rest(), ",;()[]-");
  return dots > 0 && dots % 2 == 0 && first == std::to_string(dots / 2) &&
         scanner.Word(kSeparators) != "-";
}

void PlayPair(std::string_view first_word, text::Scanner& scanner, GameRecord& record) {
  const int64_t from = text::ParseNumber(first_word, "a pair of dots, such as 1-2");
  auto word = scanner.Word(kSeparators);
  if (word == "-") word = scanner.Word(kSeparators);
  const int64_t to = text::ParseNumber(word, "a second dot, as in 1-2");
  record.Play(record.grid().EdgeBetween(from, to));
}

}  // namespace

GameRecord ReadDotPairs(std::string_view text, const GameOptions& options) {
  CheckOnlyGame(options);
  GameRecord record(EmptyGame(options));
  const std::string spaced = Spaced(text);
  const bool one_line = text.find('\n') == std::string_view::npos;
  text::Scanner scanner(spaced);
  if (StartsWithCount(spaced)) scanner.Word(kSeparators);
  try {
    while (const auto word = scanner.Word(kSeparators)) PlayPair(*word, scanner, record);
  } catch (const Error& error) {
    const std::string move = fmt::format("move {}", record.moves().size() + 1);
    throw error.At(one_line ? move : fmt::format("line {}, {}", scanner.line(), move));
  }
  return record;
}

}  // namespace pegbox::formats

#include "server/games/boxes/formats/saved_game.h"

#include <algorithm>
#include <array>

#include "server/base/quote.h"
#include "server/base/text/look_alikes.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

// The first that recognises a text is its format.
constexpr std::array<GameFormat, 6> kFormats = {{
    {"picture", "a pegbox picture", false, IsPicture, ReadPicture},
    {"littlegolem", "a Little Golem record", true, IsLittleGolem, ReadLittleGolem},
    {"wilson", "a Wilson diagram", true, IsWilson, ReadWilson},
    {"ksquares", "a KSquares game", true, IsKSquares, ReadKSquares},
    {"openspiel", "OpenSpiel's format", true,
     [](std::string_view text) { return IsBitString(text) || IsActionList(text); }, ReadOpenSpiel},
    {"pairs", "dot pairs", false, [](std::string_view) { return true; }, ReadDotPairs},
}};

// "1, 2, 5, 6" has the form of an action list, and is also two legal dot pairs.
bool IsAlsoDotPairs(std::string_view text, const GameOptions& options) {
  if (text.find('[') != std::string_view::npos) return false;
  try {
    ReadDotPairs(text, {.grid = options.grid, .rules = boxes::Rules::kClassic});
    return true;
  } catch (const Error&) {
    return false;
  }
}

// "3,2" alone has the form of dot pairs or of an action list, and is also a game of KSquares.
bool IsAlsoKSquares(std::string_view text, const GameOptions& options) {
  try {
    ReadGame(text, FormatNamed("ksquares"), options);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void CheckAgreement(const GameRecord& record, const GameOptions& options) {
  const boxes::Game& start = record.start();
  if (options.grid && *options.grid != start.grid()) {
    throw InvalidArgument("its grid is {}, but --size says {}", start.grid().Name(),
                          options.grid->Name());
  }
  if (options.rules && *options.rules != start.rules()) {
    throw InvalidArgument("it is a game under the {} rules, but --rules says {}",
                          Name(start.rules()), Name(*options.rules));
  }
  if (options.to_move && *options.to_move != start.to_move()) {
    throw InvalidArgument("it starts with the {} player to move, but --to-move says {}",
                          Name(start.to_move()), Name(*options.to_move));
  }
}

void CheckChoice(const GameOptions& options, int64_t games) {
  if (options.game > games) {
    throw InvalidArgument("--game is {}, but it holds only {}", *options.game,
                          text::Counted(games, "game", "games"));
  }
  if (!options.game && games > 1) {
    throw InvalidArgument("it holds {0} games; choose one with --game, from 1 to {0}", games);
  }
}

}  // namespace

std::span<const GameFormat> GameFormats() { return kFormats; }

const GameFormat& FormatNamed(std::string_view name) {
  std::string names;
  for (const GameFormat& format : kFormats) {
    if (format.name == name) return format;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", format.name);
  }
  throw InvalidArgument("{} is not a format; the formats are {}", Quote(name), names);
}

const GameFormat& RecogniseFormat(std::string_view decoded, const GameOptions& options) {
  const std::string text = text::FoldLookAlikes(decoded);
  if (text::Trim(text).empty()) throw InvalidArgument("it is empty");
  const GameFormat& found = *std::ranges::find_if(
      kFormats, [&](const GameFormat& format) { return format.recognises(text); });
  if (found.read != ReadKSquares && IsAlsoKSquares(text, options)) {
    throw InvalidArgument(
        "its two numbers could be the size of a KSquares game with no moves, a dot pair or "
        "OpenSpiel's actions; say which with {0} ksquares, {0} pairs or {0} openspiel",
        options.format_option);
  }
  if (found.read == ReadOpenSpiel && IsAlsoDotPairs(text, options)) {
    throw InvalidArgument(
        "its numbers could be dot pairs or OpenSpiel's actions; say which with {0} pairs or "
        "{0} openspiel",
        options.format_option);
  }
  return found;
}

GameRecord ReadGame(std::string_view text, const GameFormat& format, const GameOptions& options) {
  GameRecord record = format.read(text::FoldedText(text).view(), options);
  CheckAgreement(record, options);
  return record;
}

boxes::Game EmptyGame(const GameOptions& options) {
  if (options.grid && !options.rules) {
    throw InvalidArgument(
        "--size needs --rules: classic (who wins a box moves again) or alternating (the turn "
        "always passes)");
  }
  return {options.grid.value_or(boxes::Grid(3, 3)),
          options.rules.value_or(boxes::Rules::kAlternating)};
}

text::Scanner FindGame(std::string_view text, const GameOptions& options,
                       const std::function<bool(std::string_view line)>& starts_game) {
  text::Scanner scanner(text);
  text::Scanner chosen = scanner;
  int64_t games = 0;
  for (text::Scanner before = scanner; const auto line = scanner.Line(); before = scanner) {
    if (starts_game(*line) && ++games == options.game.value_or(1)) chosen = before;
  }
  CheckChoice(options, games);
  return chosen;
}

void CheckOnlyGame(const GameOptions& options) { CheckChoice(options, 1); }

}  // namespace pegbox::formats

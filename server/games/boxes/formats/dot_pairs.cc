// Dot pairs: the two dots of each edge, in the order played. A comment may name the game.
//
//   # Dots and Boxes 3x3, classic rules
//   1-2 5-6     or     1 2      or     (1, 2), (5, 6)     or     1. 1-2  2. 5-6
//                      5 6
#include <algorithm>
#include <tuple>

#include "server/base/quote.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

using boxes::Game;
using boxes::Grid;
using boxes::Rules;

constexpr std::string_view kDigits = "0123456789";

// The words of a list of pairs. Comments, commas, semicolons and brackets only separate them, and
// a dash is a word of its own. Copy it to look ahead.
class Words {
 public:
  struct Word {
    std::string_view text;
    // What follows it if it ends as a move's number does, in "1.", "1:" or "1)", and not as a dot
    // in "(1, 2)". Otherwise '\0'.
    char mark = '\0';
  };

  explicit Words(const text::Scanner& scanner)
      : rest_(scanner.rest()), line_of_rest_(scanner.next_line()), line_(line_of_rest_) {}

  // The line of the word that was returned last.
  int64_t line() const { return line_; }

  std::optional<Word> Next() {
    SkipSeparators();
    if (rest_.empty()) return std::nullopt;
    line_ = line_of_rest_;
    if (rest_[0] == '-') return Word{Take(1)};
    const size_t digits = rest_.find_first_not_of(kDigits);
    if (digits > 0 && digits < rest_.size() && IsMark(rest_[digits])) {
      // A spreadsheet may write dot 2 as "2.0". It is no numbered move, since no dot is 0.
      const std::string_view after = rest_.substr(digits);
      const std::string_view fraction = after.substr(0, after.find_first_not_of(kDigits, 1));
      if (fraction.starts_with(".0") && text::HasOnly(fraction, ".0")) {
        return Word{Take(digits + fraction.size()).substr(0, digits)};
      }
      const Word word = {Take(digits), after[0]};
      Take(rest_.find_first_not_of(".:)"));
      return word;
    }
    return Word{Take(rest_.find_first_of(" \t\n,;()[]#-"))};
  }

  std::optional<std::string_view> NextText() {
    const auto word = Next();
    return word ? std::optional(word->text) : std::nullopt;
  }

 private:
  bool IsMark(char c) const { return c == '.' || c == ':' || (c == ')' && !in_brackets_); }

  std::string_view Take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void SkipSeparators() {
    while (!rest_.empty() && text::HasOnly(rest_.substr(0, 1), " \t\n,;()[]#")) {
      const char c = rest_[0];
      if (c == '\n') ++line_of_rest_;
      if (c == '(' || c == ')') in_brackets_ = c == '(';
      Take(c == '#' ? rest_.find('\n') : 1);
    }
  }

  std::string_view rest_;
  int64_t line_of_rest_;
  int64_t line_;
  bool in_brackets_ = false;
};

// More words than the longest game has, even with every move numbered.
constexpr int kMaxWords = 5 * boxes::kMaxEdges;

// A case copied from a contest file starts with its count of moves.
bool StartsWithCount(Words words) {
  const auto first = words.NextText();
  if (Words(words).NextText() == "-") return false;
  int dots = 0;
  for (auto word = words.NextText(); word && dots < kMaxWords; word = words.NextText()) {
    dots += word == "-" ? 0 : 1;
  }
  return dots > 0 && dots % 2 == 0 && first == std::to_string(dots / 2);
}

// A move's number has a mark, or else stands before a pair with a dash, as in "1 5-6".
bool StartsWithMoveNumber(Words words) {
  const auto first = words.Next();
  if (!first || !text::HasOnly(first->text, kDigits)) return false;
  return first->mark != '\0' || (words.NextText() != "-" && words.NextText() == "-");
}

// A list may number its moves, its turns, or only the first move of each line. Any other number
// shows that a part of the list is missing. Returns the number.
int64_t ReadMoveNumber(Words& words, int64_t last_number, int64_t moves_before) {
  const bool marked = Words(words).Next()->mark != '\0';
  const int64_t number = text::ParseNumber(words.NextText(), "a move's number");
  const bool in_order = number == last_number + 1 || number == moves_before + 1 ||
                        (number == last_number && (marked || moves_before == 0));
  if (!in_order) {
    throw InvalidArgument("it is numbered {}, but {} comes next; are moves missing?", number,
                          last_number + 1);
  }
  return number;
}

Error AtMove(const Error& error, int64_t line, size_t moves_before) {
  const std::string move = fmt::format("move {}", moves_before + 1);
  return error.At(line == 0 ? move : fmt::format("line {}, {}", line, move));
}

bool HasOnlyPairs(std::string_view text) {
  text = text.substr(0, text.find('#'));
  return text::HasOnly(text, "0123456789- \t,;.:()[]>") && MentionsPair(text);
}

// A scanner over one game's moves, and the game that its title names.
struct Section {
  text::Scanner moves;
  Game titled;
};

// Among several titles, such moves would belong to no game.
void RefuseMovesBeforeTitles(std::string_view text) {
  text::Scanner scanner(text);
  std::string_view title;
  while (!TitleInComment(title)) title = scanner.Line().value();
  if (ParsePairs(text::Scanner(text).Before(title)).empty()) return;
  throw InvalidArgument(
      "it has several titles, and moves before the first, in line {}; put each above its game's "
      "moves",
      scanner.line());
}

// A lone title may stand anywhere. Where there are several, each starts a game.
Section ChooseSection(std::string_view text, const GameOptions& options) {
  text::Scanner scanner = FindGame(
      text, options, [](std::string_view line) { return TitleInComment(line).has_value(); });
  const text::Scanner start = scanner;
  const Game titled = scanner.NamingTheLine(
      [&] { return ReadTitle(TitleInComment(scanner.Line().value_or("")).value_or("")); });
  std::optional<std::string_view> next_title = scanner.Line();
  while (next_title && !TitleInComment(*next_title)) next_title = scanner.Line();
  if (!next_title && options.game.value_or(1) == 1) return {text::Scanner(text), titled};
  RefuseMovesBeforeTitles(text);
  return {next_title ? start.Before(*next_title) : start, titled};
}

// Where line breaks were lost, the title's comment would swallow the moves.
void RefuseMovesBesideTitles(std::string_view text) {
  text::Scanner scanner(text);
  scanner.NamingTheLine([&] {
    while (const auto line = scanner.Line()) {
      const auto title = TitleInComment(*line);
      if (!title || !HasOnlyPairs({title->end(), line->end()})) continue;
      throw InvalidArgument("moves follow the title, inside its comment; put them on a new line");
    }
  });
}

Error OnlyComments() { return InvalidArgument("it holds no moves, since # starts a comment"); }

bool HasTitle(std::string_view text) {
  for (text::Scanner scanner(text); const auto line = scanner.Line();) {
    if (TitleInComment(*line)) return true;
  }
  return false;
}

GameRecord PlayOnDefaultGrid(std::span<const WrittenPair> pairs, const Game& start) {
  try {
    return PlayPairs(pairs, start);
  } catch (const Error& error) {
    const std::optional<Grid> grid = LikeliestGrid(pairs);
    if (!grid) throw;
    throw error
        .WithClause(fmt::format("the grid is {} because no size was given, but the moves fit {}",
                                start.grid().Name(), grid->Name()))
        .WithRemedy(Remedy::kSize, {grid->Name()});
  }
}

}  // namespace

std::optional<std::string_view> TitleInComment(std::string_view line) {
  const size_t hash = line.find('#');
  if (hash == std::string_view::npos) return std::nullopt;
  constexpr std::string_view kLastWord = "rules";
  const size_t last_word = line.find(kLastWord, hash);
  if (last_word == std::string_view::npos) return std::nullopt;
  const std::string_view title = line.substr(0, last_word + kLastWord.size()).substr(hash + 1);
  const std::string_view before = text::Trim(line.substr(0, last_word));
  const bool names_rules =
      before.ends_with(Name(Rules::kClassic)) || before.ends_with(Name(Rules::kAlternating));
  return names_rules && IsTitle(title) ? std::optional(title) : std::nullopt;
}

// A picture's rows have longer runs of dashes, and its values have a blank before their sign.
bool MentionsPair(std::string_view text) {
  const auto is_digit = [&](size_t at) {
    return at < text.size() && text::HasOnly(text.substr(at, 1), kDigits);
  };
  for (size_t dash = text.find('-', 1); dash != std::string_view::npos;
       dash = text.find('-', dash + 1)) {
    if (is_digit(dash - 1) && is_digit(dash + 1)) return true;
  }
  return false;
}

void RefuseStrayPairs(text::Scanner scanner) {
  scanner.NamingTheLine([&] {
    std::string_view previous;
    while (const auto line = scanner.Line()) {
      // The command wraps its own lists of edges, such as a best line, each of which has a label.
      const bool is_wrapped = MentionsPair(previous.substr(0, previous.find('#')));
      previous = *line;
      if (!HasOnlyPairs(*line) || is_wrapped) continue;
      throw InvalidArgument(
          "{} may be moves, but belongs to no list of moves; put \"{}\" before it, or a # if it is "
          "a comment",
          Quote(*line, 30), kMoveListLabel);
    }
  });
}

// A mistake in a list should be reported as that, so most of the words are enough.
bool IsDotPairs(std::string_view text) {
  Words words{text::Scanner(text)};
  int count = 0;
  int strange = 0;
  for (auto word = words.NextText(); word && count < kMaxWords; word = words.NextText()) {
    if (count++ == 0 && !text::HasOnly(*word, kDigits)) return false;
    if (word != "-" && !text::HasOnly(*word, kDigits)) ++strange;
  }
  return count > 0 ? 3 * strange <= count : HasTitle(text) || MentionsPair(text);
}

std::vector<WrittenPair> ParsePairs(const text::Scanner& scanner) {
  Words words(scanner);
  const bool one_line = words.line() == 1 && scanner.rest().find('\n') == std::string_view::npos;
  if (StartsWithCount(words)) words.Next();
  const bool numbered = StartsWithMoveNumber(words);
  std::vector<WrittenPair> pairs;
  try {
    // One pair more than any grid has edges is enough to be refused when it is played.
    for (int64_t number = 0; Words(words).Next() && pairs.size() <= boxes::kMaxEdges;) {
      if (numbered && StartsWithMoveNumber(words)) {
        number = ReadMoveNumber(words, number, std::ssize(pairs));
      }
      const int64_t from = text::ParseNumber(words.NextText(), "a pair of dots, such as 1-2");
      auto word = words.NextText();
      if (word == "-") word = words.NextText();
      const int64_t to = text::ParseNumber(word, "a second dot, as in 1-2");
      pairs.push_back({from, to, one_line ? 0 : words.line()});
    }
  } catch (const Error& error) {
    throw AtMove(error, one_line ? 0 : words.line(), pairs.size());
  }
  return pairs;
}

GameRecord PlayPairs(std::span<const WrittenPair> pairs, const Game& start) {
  return ContinueWithPairs(GameRecord(start), pairs);
}

GameRecord ContinueWithPairs(GameRecord record, std::span<const WrittenPair> pairs) {
  for (const WrittenPair& pair : pairs) {
    try {
      record.Play(record.grid().EdgeBetween(pair.from, pair.to));
    } catch (const Error& error) {
      throw AtMove(error, pair.line, record.moves().size());
    }
  }
  return record;
}

std::optional<Grid> LikeliestGrid(std::span<const WrittenPair> pairs) {
  const auto rank = [&](const Grid& grid) {
    return std::tuple(grid.edge_count() != std::ssize(pairs), grid.rows() != grid.columns(),
                      grid.edge_count());
  };
  std::optional<Grid> best;
  for (int rows = 1; rows <= boxes::kMaxGridSide; ++rows) {
    for (int columns = 1; columns <= boxes::kMaxGridSide; ++columns) {
      const Grid grid(rows, columns);
      if (best && rank(*best) <= rank(grid)) continue;
      if (IfLegal([&] { return PlayPairs(pairs, {grid, Rules::kClassic}); })) best = grid;
    }
  }
  return best;
}

GameRecord ReadDotPairs(std::string_view text, const GameOptions& options) {
  if (HasTitle(text)) {
    RefuseMovesBesideTitles(text);
    const Section section = ChooseSection(text, options);
    const std::vector<WrittenPair> pairs = ParsePairs(section.moves);
    if (pairs.empty() && MentionsPair(section.moves.rest())) throw OnlyComments();
    return PlayPairs(pairs, section.titled);
  }
  CheckOnlyGame(options);
  const std::vector<WrittenPair> pairs = ParsePairs(text::Scanner(text));
  if (pairs.empty() && text.find('#') != std::string_view::npos) throw OnlyComments();
  // A wrong move is wrong under either rule, and is reported first.
  const Game start =
      EmptyGame({.grid = options.grid, .rules = options.rules.value_or(Rules::kClassic)});
  GameRecord record = options.grid ? PlayPairs(pairs, start) : PlayOnDefaultGrid(pairs, start);
  if (!options.rules) throw RulesMissing();
  return record;
}

}  // namespace pegbox::formats

#include "server/games/boxes/formats/hdu4753.h"

#include "server/base/quote.h"
#include "server/base/text/judge.h"
#include "server/base/text/look_alikes.h"

namespace pegbox::formats {
namespace {

constexpr int kContestMinMoves = 12;
constexpr std::string_view kSeparators = ",";

HduCase ReadCase(std::optional<std::string_view> count_word, text::Scanner& scanner) {
  HduCase read;
  const int64_t count = text::ParseNumber(count_word, "the number of moves");
  if (count > std::ssize(read.edges)) {
    throw InvalidArgument("{} moves are announced, but the grid has only {} edges", count,
                          read.edges.size());
  }
  for (boxes::Game game = HduStart(); read.count < count; ++read.count) {
    const auto word = scanner.Word(kSeparators);
    if (!word) {
      throw InvalidArgument("{} announced, but the file ends after {}",
                            text::Counted(count, "move is", "moves are"), read.count);
    }
    const int64_t from = text::ParseNumber(word, "a dot");
    const int64_t to = text::ParseNumber(scanner.Word(kSeparators), "a second dot");
    read.edges[read.count] = game.grid().EdgeBetween(from, to);
    game.Play(read.edges[read.count]);
  }
  return read;
}

HduFile ReadCountedCases(text::Scanner scanner) {
  return scanner.NamingTheLine([&] {
    HduFile file;
    const int64_t count = text::ParseCaseCount(scanner.Word(kSeparators), "cases");
    while (std::ssize(file.cases) < count) {
      const auto word = scanner.Word(kSeparators);
      if (!word) {
        throw InvalidArgument("the file announces {}, but ends after {}",
                              text::Counted(count, "case", "cases"), file.cases.size());
      }
      try {
        file.cases.push_back(ReadCase(word, scanner));
      } catch (const Error& error) {
        throw error.At(fmt::format("case {}", file.cases.size() + 1));
      }
    }
    file.warning = text::StrayText(scanner, count, "cases");
    return file;
  });
}

HduFile ReadLoneCase(text::Scanner scanner) {
  return scanner.NamingTheLine([&] {
    const HduCase only = ReadCase(scanner.Word(kSeparators), scanner);
    if (const auto word = scanner.Word(kSeparators)) {
      throw InvalidArgument("{} follows the {} of a file with no count of cases", Quote(*word),
                            text::Counted(only.count, "move", "moves"));
    }
    return HduFile{{only}, "there is no count of cases, so the file was read as one case"};
  });
}

// A count on its own line, then a pair: only this decides which reading's error is reported.
bool IsLaidOutAsLoneCase(text::Scanner scanner) {
  return text::CountWords(scanner.Line().value_or(""), kSeparators) == 1 &&
         text::CountWords(scanner.Line().value_or(""), kSeparators) == 2;
}

// Takes the order of each pair's dots from `bytes`, since the contest allows either.
std::string Tidy(const HduFile& file, std::string_view bytes) {
  const boxes::Grid grid = HduStart().grid();
  std::string text = fmt::format("{}\n", file.cases.size());
  for (const HduCase& one : file.cases) {
    text += fmt::format("{}\n", one.count);
    for (const boxes::Edge edge : one.moves()) {
      const auto [low, high] = grid.DotsOf(edge);
      const std::string_view rest = bytes.substr(std::min(text.size(), bytes.size()));
      const bool reversed =
          text::Scanner(rest.substr(0, 3)).Word(kSeparators) == std::to_string(high);
      text += fmt::format("{} {}\n", reversed ? high : low, reversed ? low : high);
    }
  }
  return text;
}

}  // namespace

boxes::Game HduStart() { return {boxes::Grid(3, 3), boxes::Rules::kAlternating}; }

// Both readings fit only the file "0": N cases that hold no 0 take at least 3N numbers, and one
// case of N moves has exactly 2N, none of them 0.
HduFile ReadHdu4753(std::string_view text) {
  const text::FoldedText folded(text);
  text = folded.view();
  const text::Scanner scanner(text);
  try {
    return ReadCountedCases(scanner);
  } catch (const Error& as_counted) {
    try {
      return ReadLoneCase(scanner);
    } catch (const Error& as_lone) {
      throw Error(IsLaidOutAsLoneCase(scanner) ? as_lone : as_counted);
    }
  }
}

void CheckStrictly(const HduFile& file, std::string_view bytes) {
  text::CheckLayout(bytes, Tidy(file, bytes));
  if (file.cases.empty()) throw InvalidArgument("line 1: the contest needs at least one case");
  int64_t line = 2;
  for (const HduCase& one : file.cases) {
    if (one.count < kContestMinMoves) {
      throw InvalidArgument("line {}: the contest allows {} to {} moves, but found {}", line,
                            kContestMinMoves, one.edges.size(), one.count);
    }
    line += 1 + one.count;
  }
}

std::string HduAnswer(size_t index, bool first_wins) {
  return fmt::format("Case #{}: {}", index + 1, first_wins ? "Tom200" : "Jerry404");
}

}  // namespace pegbox::formats

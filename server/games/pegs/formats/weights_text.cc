#include "server/games/pegs/formats/weights_text.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/clean.h"
#include "server/base/text/decimal.h"

namespace pegbox::pegs {
namespace {

// Far more than any list of kMaxCells weights takes.
constexpr size_t kMaxTextBytes = size_t{1} << 20;

// The pieces between separators, empty ones included.
std::vector<std::string_view> Split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

// Text with no separator in it but commas, whose meaning depends on the whole list.
struct Run {
  int line;
  std::string_view line_text;
  std::string_view text;
  std::vector<std::string_view> words;
};

std::vector<Run> RunsOf(std::string_view text, int line) {
  std::vector<Run> runs;
  for (const std::string_view piece : Split(text, " \t;/[]\"")) {
    Run run = {line, text, piece, Split(piece, ",")};
    std::erase(run.words, "");
    if (!run.words.empty()) runs.push_back(std::move(run));
  }
  return runs;
}

// "Level 3" is a title; "9 2 x" is a row with a mistake.
bool IsTitle(const std::vector<Run>& runs) {
  int lead_of_words = 0;
  for (const Run& run : runs) {
    for (const std::string_view word : run.words) {
      const size_t start = word.find_first_not_of("+-.");
      const bool numeric = start < word.size() && word[start] >= '0' && word[start] <= '9';
      lead_of_words += numeric ? -1 : 1;
    }
  }
  return lead_of_words >= 0;
}

std::vector<Run> RunsAfterTitle(std::string_view text) {
  std::vector<Run> all;
  int line = 0;
  bool first = true;
  for (const std::string_view line_text : Split(text, "\n")) {
    const std::vector<Run> runs = RunsOf(line_text, ++line);
    if (runs.empty() || runs[0].text == "#") continue;
    if (std::exchange(first, false) && IsTitle(runs)) continue;
    all.insert(all.end(), runs.begin(), runs.end());
  }
  return all;
}

// As "1,5", "1,2E+01" and "1,000,000" could, and "1,2,3", "1,,5" and "4,-5" could not.
bool CouldBeOneNumber(const Run& run) {
  if (run.text.find(",,") != std::string_view::npos) return false;
  const auto& words = run.words;
  const auto is_digits = [](std::string_view word) {
    return word.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (words.size() == 2) {
    const size_t exponent = words[1].find_first_of("eE");
    // In "1E+01,2E+01", the comma cannot be a decimal one.
    return is_digits(words[1].substr(0, exponent)) &&
           words[0].find_first_of("eE") == std::string_view::npos;
  }
  return words.size() == 3 && words[0].size() - (is_digits(words[0]) ? 0 : 1) == 1 &&
         words[1].size() == 3 && words[2].size() == 3 && is_digits(words[1]) && is_digits(words[2]);
}

// In much of Europe, "3.000" is three thousand.
bool CouldGroupThousands(std::string_view word) {
  if (!word.ends_with(".000")) return false;
  const std::string_view whole = word.substr(0, word.find('.'));
  const size_t start = whole.find_first_not_of("+-0");
  return start != std::string_view::npos && whole.size() - start <= 3;
}

int32_t ParseWeight(std::string_view word) {
  const std::optional<double> value = text::ParseWholeDecimal(word);
  if (!value) {
    throw InvalidArgument("{} is not a whole number, such as 7, -12 or 1000", Quote(word));
  }
  if (CouldGroupThousands(word)) {
    throw InvalidArgument(
        "{} is not a whole number that has one meaning: its point could separate thousands",
        Quote(word));
  }
  if (std::abs(*value) > kMaxWeight) {
    throw InvalidArgument("{} is out of range (a weight is from {} to {})", Quote(word),
                          -kMaxWeight, kMaxWeight);
  }
  if (word.size() == 3 && word[0] == '0' && word[1] != '.') {
    throw InvalidArgument("{} could be the end of a longer number; write 1000, with no separator",
                          Quote(word));
  }
  return static_cast<int32_t>(*value);
}

void Append(const Run& run, bool commas_separate, std::vector<int32_t>& values) {
  if (!commas_separate && CouldBeOneNumber(run)) {
    throw InvalidArgument(
        "{} could be one number or several; write whole numbers with no comma inside, and put a "
        "space after a comma between two",
        Quote(run.text));
  }
  for (const std::string_view word : run.words) {
    values.push_back(ParseWeight(word));
    if (values.size() > kMaxCells) {
      throw InvalidArgument("more than {} weights; no shape has so many cells", kMaxCells);
    }
  }
}

// What stands between two weights of a row.
struct Gap {
  const Run* run;
  std::string_view text;
  char separator;

  // 1 between neighbouring cells.
  ptrdiff_t Columns() const { return std::ranges::count(text, separator); }
};

std::vector<Gap> GapsOf(const std::vector<Run>& runs) {
  std::vector<Gap> gaps;
  const char* start = nullptr;
  int line = 0;
  for (const Run& run : runs) {
    for (const std::string_view word : run.words) {
      const char* const last_end = std::exchange(start, word.data() + word.size());
      if (std::exchange(line, run.line) != run.line) continue;
      const std::string_view text(last_end, word.data());
      if (text.find_first_of("/]") != std::string_view::npos) continue;  // The row has ended.
      // Among spaces, tabs only line the numbers up.
      const size_t separator = text.find_first_of(",;");
      if (separator != std::string_view::npos) {
        gaps.push_back({&run, text, text[separator]});
      } else if (text.find(' ') == std::string_view::npos) {
        gaps.push_back({&run, text, '\t'});
      }
    }
  }
  return gaps;
}

// Empty cells at the ends of a row are padding. So is every second cell where all the rows leave
// it empty, as a hexagon's do when they are staggered. Any other is a weight that was forgotten.
void RefuseEmptyCells(const std::vector<Run>& runs) {
  const std::vector<Gap> gaps = GapsOf(runs);
  const bool staggered = !gaps.empty() && gaps.front().run->line != gaps.back().run->line &&
                         std::ranges::all_of(gaps, [](Gap gap) { return gap.Columns() >= 2; });
  const int step = staggered ? 2 : 1;
  for (const Gap& gap : gaps) {
    if (gap.Columns() <= step) continue;
    const std::string_view before(gap.run->line_text.data(), gap.text.data());
    throw InvalidArgument(
        "line {}: column {} is empty; write its weight, which may be 0, or close the gap",
        gap.run->line, std::ranges::count(before, gap.separator) + 1 + step);
  }
}

}  // namespace

Weights ParseWeights(std::string_view text) {
  if (text.size() > kMaxTextBytes) {
    throw InvalidArgument("a list of weights may take at most {} bytes", kMaxTextBytes);
  }
  const std::string plain = text::Clean(std::string(text));
  const std::vector<Run> runs = RunsAfterTitle(plain);
  // One run such as "1,2,3" shows what a comma means in this list.
  const bool commas_separate = std::ranges::any_of(
      runs, [](const Run& run) { return run.words.size() > 1 && !CouldBeOneNumber(run); });

  std::vector<int32_t> values;
  for (const Run& run : runs) {
    try {
      Append(run, commas_separate, values);
    } catch (const Error& error) {
      throw error.At(fmt::format("line {}", run.line));
    }
  }
  if (values.empty()) {
    throw InvalidArgument("found no weights; give a whole number for each cell, in reading order");
  }
  RefuseEmptyCells(runs);
  return Weights(values);
}

}  // namespace pegbox::pegs

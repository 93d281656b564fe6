#include "client/cli/contest/judge.h"

#include <algorithm>

#include "server/base/quote.h"

namespace pegbox::text {
namespace {

// The line that begins at `start`, quoted with its line end.
std::string LineFrom(std::string_view text, size_t start) {
  if (start == text.size()) return "the end of the file";
  const std::string_view rest = text.substr(start);
  return Quote(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
}

bool SameWords(std::string_view one, std::string_view other) {
  Scanner words(one);
  for (Scanner others(other); const auto word = others.Word();) {
    if (words.Word() != word) return false;
  }
  return !words.Word();
}

}  // namespace

int64_t ParseCaseCount(std::optional<std::string_view> word, std::string_view cases) {
  const int64_t count = ParseNumber(word, fmt::format("the number of {}", cases));
  if (count > kMaxCases) {
    throw InvalidArgument("{} {} are announced, but the limit is {}", count, cases, kMaxCases);
  }
  return count;
}

std::string TrailingTextWarning(Scanner scanner, int64_t count, std::string_view cases) {
  const auto stray = scanner.Line();
  if (!stray) return "";
  return fmt::format("line {}: {} and all after it is ignored; the number of {} announced is {}",
                     scanner.line(), Quote(*stray), cases, count);
}

void CheckLayout(std::string_view bytes, std::string_view tidy) {
  if (bytes == tidy) return;
  const std::string_view same(bytes.begin(), std::ranges::mismatch(bytes, tidy).in1);
  const size_t line_start = same.rfind('\n') + 1;
  throw InvalidArgument("line {}: the contest's layout has {} here, but found {}",
                        std::ranges::count(same, '\n') + 1, LineFrom(tidy, line_start),
                        LineFrom(bytes, line_start));
}

std::optional<Difference> FirstDifference(std::string_view output, size_t case_count,
                                          const std::function<std::string(size_t)>& answer) {
  Scanner scanner(output);
  for (size_t index = 0; index < case_count; ++index) {
    const auto line = scanner.Line();
    if (!line || !SameWords(*line, answer(index))) return Difference{index, scanner.line(), line};
  }
  const auto extra = scanner.Line();
  return extra ? std::optional(Difference{case_count, scanner.line(), extra}) : std::nullopt;
}

std::optional<Difference> FirstExactDifference(std::string_view output, size_t case_count,
                                               const std::function<std::string(size_t)>& answer) {
  for (size_t index = 0; index < case_count || !output.empty(); ++index) {
    const auto number = static_cast<int64_t>(index + 1);
    if (output.empty()) return Difference{index, number, std::nullopt};
    std::string_view line = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(line.size() + 1, output.size()));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line != (index < case_count ? answer(index) : "")) {
      return Difference{std::min(index, case_count), number, line};
    }
  }
  return std::nullopt;
}

}  // namespace pegbox::text

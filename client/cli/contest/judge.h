// What the two contests' files share: a count of cases, an exact layout, and an answer a line.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/text/scanner.h"

namespace pegbox::text {

// More than a file of the largest size can hold, unless its cases are empty.
inline constexpr int64_t kMaxCases = 20'000'000;

// `cases` is "boards" or "cases". Refuses more than kMaxCases.
int64_t ParseCaseCount(std::optional<std::string_view> word, std::string_view cases);

// A warning about whatever the scanner has left after the last case; empty if that is nothing.
std::string StrayText(Scanner scanner, int64_t count, std::string_view cases);

// Throws an Error that names the first line in which a file's `bytes` differ from `tidy`.
void CheckLayout(std::string_view bytes, std::string_view tidy);

// Where a program's output first departs from the answers.
struct Difference {
  size_t index;  // Of the case. After the last one, the output goes on too long.
  int64_t line;
  std::optional<std::string_view> found;  // Unset where the output has ended.
};

// Blank lines, and the width of a gap between words, make no difference.
std::optional<Difference> FirstDifference(std::string_view output, size_t case_count,
                                          const std::function<std::string(size_t)>& answer);

// Takes an output's bytes. Only blanks at the end of a line, its CR, and blank lines after the last
// case make no difference.
std::optional<Difference> FirstDifferenceToAJudge(std::string_view output, size_t case_count,
                                                  const std::function<std::string(size_t)>& answer);

}  // namespace pegbox::text

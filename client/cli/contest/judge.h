// Helpers for both contests' files: reading the count of cases, checking the exact layout, and
// comparing an output with the expected answers, one on each line.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/text/scanner.h"

namespace pegbox::text {

// The limit on the count of cases. A file of the largest allowed size holds fewer, unless its cases
// are empty.
inline constexpr int64_t kMaxCases = 20'000'000;

// Parses the count of cases, up to kMaxCases. `cases` is the noun for messages: "boards" or
// "cases".
int64_t ParseCaseCount(std::optional<std::string_view> word, std::string_view cases);

// A warning about whatever the scanner has left after the last case; empty if that is nothing.
std::string TrailingTextWarning(Scanner scanner, int64_t count, std::string_view cases);

// Throws an Error that names the first line in which a file's `bytes` differ from `tidy`, the same
// input written in the contest's layout.
void CheckLayout(std::string_view bytes, std::string_view tidy);

// Where a program's output first departs from the answers.
struct Difference {
  size_t index;  // Of the case. After the last one, the output goes on too long.
  int64_t line;
  std::optional<std::string_view> found;  // Unset where the output has ended.
};

// The lenient comparison, which ignores blank lines and the amount of space between words. `answer`
// gives the expected line for a case's index.
std::optional<Difference> FirstDifference(std::string_view output, size_t case_count,
                                          const std::function<std::string(size_t)>& answer);

// The comparison that an online judge makes, on the output's raw bytes. It ignores only trailing
// blanks and CRs on a line, and blank lines after the last case.
std::optional<Difference> FirstExactDifference(std::string_view output, size_t case_count,
                                               const std::function<std::string(size_t)>& answer);

}  // namespace pegbox::text

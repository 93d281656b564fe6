// Takes text apart for the readers, which all work on the result of text::Clean().
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/error.h"

namespace pegbox::text {

// A place in a text. Copy it to look ahead.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  // The next line that is not blank, with its indentation and without trailing blanks.
  std::optional<std::string_view> IndentedLine();
  // The same, without its indentation.
  std::optional<std::string_view> Line();
  // The next run of characters that are neither blanks, line ends nor `separators`.
  std::optional<std::string_view> Word(std::string_view separators = "");

  // The line, from 1, of whatever was returned last.
  int64_t line() const { return line_; }
  std::string_view rest() const { return rest_; }

  // Returns read(), and places any Error that it throws at the line that this scanner has reached.
  template <typename Read>
  auto NamingTheLine(Read read) {
    try {
      return read();
    } catch (const Error& error) {
      throw error.At(fmt::format("line {}", line_));
    }
  }

 private:
  std::string_view rest_;
  int64_t line_ = 1;
  int64_t line_of_rest_ = 1;
};

std::string_view Trim(std::string_view text);
std::string WithoutBlanks(std::string_view text);
bool HasOnly(std::string_view text, std::string_view characters);
int64_t CountWords(std::string_view text, std::string_view separators = "");

// A whole number that is not negative. `what`, such as "a dot", says what was expected instead.
int64_t ParseNumber(std::optional<std::string_view> word, std::string_view what);

// "1 board", "2 boards".
std::string Counted(int64_t count, std::string_view one, std::string_view many);

}  // namespace pegbox::text

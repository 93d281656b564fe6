// Splits text into lines and words for the file parsers. The text must already have been through
// Decode() and FoldLookAlikes().
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/error.h"

namespace pegbox::text {

// A cursor in a text, which tracks the line number. Copy it to look ahead.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  // The next line that is not blank, with its indentation and without trailing blanks.
  std::optional<std::string_view> IndentedLine();
  // The same, without its indentation.
  std::optional<std::string_view> Line();
  // The same, skipping lines that start with '#'.
  std::optional<std::string_view> UncommentedLine();
  // The next run of characters that are neither blanks, line ends nor `separators`.
  std::optional<std::string_view> Word(std::string_view separators = "");
  // The same, but a word that starts with '#' is skipped with the rest of its line.
  std::optional<std::string_view> UncommentedWord(std::string_view separators = "");

  // The line, from 1, of whatever was returned last.
  int64_t line() const { return line_; }
  // The unread text, and the number of the line in which it starts.
  std::string_view rest() const { return rest_; }
  int64_t next_line() const { return line_of_rest_; }

  // `part` must be a view into rest(). SkipTo() advances to the start of `part`, and Before()
  // returns a scanner over the unread text that precedes `part`.
  void SkipTo(std::string_view part);
  Scanner Before(std::string_view part) const;

  // Returns read(). If that throws an Error, rethrows it with the current line() as its location.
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
// Changes only ASCII letters.
std::string Lower(std::string_view text);
bool HasOnly(std::string_view text, std::string_view characters);
int64_t CountWords(std::string_view text, std::string_view separators = "");

// Parses an integer that is not negative, or throws an Error of kInvalidArgument. `what`, such as
// "a dot", tells the user what was expected.
int64_t ParseNumber(std::optional<std::string_view> word, std::string_view what);

// A count with its singular or plural noun: "1 board", "2 boards".
std::string Counted(int64_t count, std::string_view one, std::string_view many);

}  // namespace pegbox::text

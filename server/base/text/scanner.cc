#include "server/base/text/scanner.h"

#include <algorithm>
#include <cassert>
#include <charconv>

#include "server/base/quote.h"

namespace pegbox::text {
namespace {

bool IsBlank(char c) { return c == ' ' || c == '\t' || c == '\n'; }

std::string_view TrimEnd(std::string_view text) {
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

std::optional<std::string_view> Scanner::IndentedLine() {
  while (!rest_.empty()) {
    const size_t length = std::ranges::find(rest_, '\n') - rest_.begin();
    const std::string_view text = TrimEnd(rest_.substr(0, length));
    rest_.remove_prefix(std::min(length + 1, rest_.size()));
    ++line_of_rest_;
    if (text.empty()) continue;
    line_ = line_of_rest_ - 1;
    return text;
  }
  return std::nullopt;
}

std::optional<std::string_view> Scanner::Line() {
  const auto text = IndentedLine();
  return text ? std::optional(Trim(*text)) : std::nullopt;
}

std::optional<std::string_view> Scanner::UncommentedLine() {
  auto line = Line();
  while (line && line->starts_with('#')) line = Line();
  return line;
}

void Scanner::SkipTo(std::string_view part) {
  const std::string_view skipped = Before(part).rest_;
  line_of_rest_ += std::ranges::count(skipped, '\n');
  rest_.remove_prefix(skipped.size());
}

Scanner Scanner::Before(std::string_view part) const {
  assert(part.data() >= rest_.data() && part.data() <= rest_.data() + rest_.size());
  Scanner before = *this;
  before.rest_ = rest_.substr(0, part.data() - rest_.data());
  return before;
}

std::optional<std::string_view> Scanner::Word(std::string_view separators) {
  const auto separates = [&](char c) {
    return IsBlank(c) || std::ranges::find(separators, c) != separators.end();
  };
  for (; !rest_.empty() && separates(rest_[0]); rest_.remove_prefix(1)) {
    if (rest_[0] == '\n') ++line_of_rest_;
  }
  if (rest_.empty()) return std::nullopt;
  const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, separates));
  rest_.remove_prefix(word.size());
  line_ = line_of_rest_;
  return word;
}

std::optional<std::string_view> Scanner::UncommentedWord(std::string_view separators) {
  auto word = Word(separators);
  for (; word && word->starts_with('#'); word = Word(separators)) {
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  }
  return word;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  return TrimEnd(text);
}

std::string WithoutBlanks(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, IsBlank);
  return rest;
}

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool HasOnly(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

int64_t CountWords(std::string_view text, std::string_view separators) {
  int64_t count = 0;
  for (Scanner scanner(text); scanner.Word(separators);) ++count;
  return count;
}

int64_t ParseNumber(std::optional<std::string_view> word, std::string_view what) {
  if (!word) throw InvalidArgument("expected {}, but found nothing more", what);
  const char* const end = word->data() + word->size();
  int64_t number = 0;
  const auto [rest, error] = std::from_chars(word->data(), end, number);
  if (error == std::errc::result_out_of_range) {
    throw InvalidArgument("{} is far out of range for {}", Quote(*word), what);
  }
  if (error != std::errc() || rest != end || number < 0) {
    throw InvalidArgument("expected {}, but found {}", what, Quote(*word));
  }
  return number;
}

std::string Counted(int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace pegbox::text

#include "server/base/text/decimal.h"

#include <charconv>
#include <cmath>

namespace pegbox::text {

std::optional<double> ParseWholeDecimal(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  // from_chars() would also take a second sign, "inf" and "nan".
  if (word.empty() || word[0] < '0' || word[0] > '9') return std::nullopt;
  const char* const end = word.data() + word.size();
  double size = 0;
  const auto [rest, error] = std::from_chars(word.data(), end, size);
  if (error != std::errc() || rest != end || size != std::floor(size)) return std::nullopt;
  return negative ? -size : size;
}

}  // namespace pegbox::text

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/time/time.h>

#include <cmath>
#include <optional>
#include <string>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/units.h"

namespace pegbox {
namespace {

// Abseil reads "90s" and "1m30s". A single number may also stand apart from its unit, have the unit
// "min", or have none.
std::optional<absl::Duration> ParseLowerCase(const std::string& text) {
  absl::Duration duration;
  if (absl::ParseDuration(text, &duration)) return duration;

  const size_t unit_start = text.find_last_not_of("hmins") + 1;
  const std::string unit = text.substr(unit_start);
  const std::string one_unit = unit.empty() ? "1s" : unit == "min" ? "1m" : '1' + unit;
  double number = 0;
  if (!absl::SimpleAtod(text.substr(0, unit_start), &number) || !std::isfinite(number) ||
      !absl::ParseDuration(one_unit, &duration)) {
    return std::nullopt;
  }
  return number * duration;
}

}  // namespace

Duration ParseDuration(std::string_view text) {
  std::string lower(text);
  absl::StripAsciiWhitespace(&lower);
  absl::AsciiStrToLower(&lower);
  const std::optional<absl::Duration> duration = ParseLowerCase(lower);
  if (!duration || *duration < absl::ZeroDuration() || *duration > absl::FromChrono(kForever)) {
    throw InvalidArgument("{} is not a time such as 250ms, 60s or 5m, up to a year", Quote(text));
  }
  return absl::ToChronoNanoseconds(*duration);
}

}  // namespace pegbox

#include "server/base/units.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <initializer_list>
#include <optional>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {
namespace {

struct Unit {
  std::string_view name;  // In lower case.
  double size;
};

// A number from 0 to `max`, once it is multiplied by the unit that follows it.
std::optional<double> ParseQuantity(std::string_view text, std::initializer_list<Unit> units,
                                    double max) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  if (error != std::errc()) return std::nullopt;
  std::string name(std::find_if(rest, end, [](char c) { return c != ' '; }), end);
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const Unit& unit : units) {
    if (name == unit.name && number >= 0 && number * unit.size <= max) return number * unit.size;
  }
  return std::nullopt;
}

}  // namespace

size_t ParseBytes(std::string_view text) {
  // clang-format off
  const std::optional<double> bytes = ParseQuantity(text, {
      {"", 1}, {"b", 1},
      {"k", 1e3},  {"kb", 1e3},  {"ki", 0x1p10}, {"kib", 0x1p10},
      {"m", 1e6},  {"mb", 1e6},  {"mi", 0x1p20}, {"mib", 0x1p20},
      {"g", 1e9},  {"gb", 1e9},  {"gi", 0x1p30}, {"gib", 0x1p30},
      {"t", 1e12}, {"tb", 1e12}, {"ti", 0x1p40}, {"tib", 0x1p40}}, 0x1p44);
  // clang-format on
  if (!bytes) {
    throw InvalidArgument("{} is not a size such as 512MiB or 2GiB, up to 16TiB", Quote(text));
  }
  return static_cast<size_t>(*bytes);
}

Duration ParseDuration(std::string_view text) {
  using Seconds = std::chrono::duration<double>;
  const std::optional<double> seconds =
      ParseQuantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}},
                    Seconds(kForever).count());
  if (!seconds) {
    throw InvalidArgument("{} is not a time such as 250ms, 60s or 5m, up to a year", Quote(text));
  }
  return std::chrono::round<Duration>(Seconds(*seconds));
}

std::string FormatBytes(size_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes >= kGiB) return fmt::format("{:.1f} GiB", size / kGiB);
  if (bytes >= kMiB) return fmt::format("{:.1f} MiB", size / kMiB);
  return bytes >= kKiB ? fmt::format("{:.1f} KiB", size / kKiB) : fmt::format("{} B", bytes);
}

std::string FormatDuration(Duration duration) {
  const double seconds = std::chrono::duration<double>(duration).count();
  return seconds >= 1 ? fmt::format("{:g} s", seconds) : fmt::format("{:.3g} ms", seconds * 1e3);
}

}  // namespace pegbox

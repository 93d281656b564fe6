#include "server/base/units.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {

size_t ParseBytes(std::string_view text) {
  // clang-format off
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"", 1}, {"b", 1},
      {"k", 1e3},  {"kb", 1e3},  {"ki", 0x1p10}, {"kib", 0x1p10},
      {"m", 1e6},  {"mb", 1e6},  {"mi", 0x1p20}, {"mib", 0x1p20},
      {"g", 1e9},  {"gb", 1e9},  {"gi", 0x1p30}, {"gib", 0x1p30},
      {"t", 1e12}, {"tb", 1e12}, {"ti", 0x1p40}, {"tib", 0x1p40}};
  // clang-format on
  constexpr double kMaxBytes = 0x1p44;

  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  std::string unit(std::find_if(rest, end, [](char c) { return c != ' '; }), end);
  for (char& c : unit) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const auto& [name, size] : kUnits) {
    if (error == std::errc() && unit == name && number >= 0 && number * size <= kMaxBytes) {
      return static_cast<size_t>(number * size);
    }
  }
  throw InvalidArgument("{} is not a size such as 512MiB or 2GiB, up to 16TiB", Quote(text));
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

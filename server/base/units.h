// Sizes and times as people write them.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace pegbox {

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;

// Stands for "no limit", and can still be added to a time.
inline constexpr Duration kForever = std::chrono::hours(24 * 365);

inline constexpr size_t kKiB = size_t{1} << 10;
inline constexpr size_t kMiB = size_t{1} << 20;
inline constexpr size_t kGiB = size_t{1} << 30;

// Both throw an Error of kInvalidArgument that shows the form expected.
// "1GiB", "1.5 GB", "512Mi", "512M", or a number of bytes.
size_t ParseBytes(std::string_view text);
// "60s", "1.5 min", "250ms", "1h30m", or a number of seconds. At most kForever. It is in the
// library pegbox_durations, so that the rest of base needs no Abseil.
Duration ParseDuration(std::string_view text);

// Such as "1.5 MiB" and "250 ms".
std::string FormatBytes(size_t bytes);
std::string FormatDuration(Duration duration);

}  // namespace pegbox

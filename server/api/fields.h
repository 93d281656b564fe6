// Places an error at the field of the request that caused it.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "server/base/error.h"
#include "server/base/units.h"

namespace pegbox::api {

// Returns what `read` makes of a field.
template <typename Read>
auto ReadField(std::string_view field, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw error.At(field);
  }
}

// Calls `read` on each item of a repeated field.
template <typename Items, typename Read>
void ReadEach(std::string_view field, const Items& items, Read read) {
  int index = 0;
  try {
    for (; index < items.size(); ++index) read(items[index]);
  } catch (const Error& error) {
    throw error.At(fmt::format("{}[{}]", field, index));
  }
}

template <typename Request>
std::optional<Duration> ReadTimeLimit(const Request& request) {
  if (!request.has_time_limit()) return std::nullopt;
  const std::chrono::seconds seconds(request.time_limit().seconds());
  const std::chrono::nanoseconds nanos(request.time_limit().nanos());
  if (seconds.count() < 0 || nanos.count() < 0 || nanos >= std::chrono::seconds(1)) {
    throw InvalidArgument("time_limit: {} s and {} ns is not a duration of 0 or more, such as 1.5s",
                          seconds.count(), nanos.count());
  }
  return std::min(seconds, std::chrono::floor<std::chrono::seconds>(kForever)) + nanos;
}

inline void CheckBatchSize(std::string_view field, int size, int limit) {
  if (size > limit) {
    throw InvalidArgument("{}: a batch holds at most {}, and this one has {}; split it", field,
                          limit, size);
  }
}

}  // namespace pegbox::api

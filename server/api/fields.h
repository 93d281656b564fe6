// Helpers for reading a request's fields, which add the field's name to any Error.
#pragma once

#include <google/protobuf/duration.pb.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "server/base/error.h"
#include "server/base/units.h"

namespace pegbox::api {

// Returns read(). If that throws an Error, rethrows it with `field` added.
template <typename Read>
auto ReadField(std::string_view field, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw error.InField(field);
  }
}

// Calls `read` on each item of a repeated field. An Error gains the field and index, as "moves[3]".
template <typename Items, typename Read>
void ReadEach(std::string_view field, const Items& items, Read read) {
  int index = 0;
  try {
    for (; index < items.size(); ++index) read(items[index]);
  } catch (const Error& error) {
    throw error.InField(fmt::format("{}[{}]", field, index));
  }
}

template <typename Request>
std::optional<Duration> ReadTimeLimit(const Request& request) {
  if (!request.has_time_limit()) return std::nullopt;
  const std::chrono::seconds seconds(request.time_limit().seconds());
  const std::chrono::nanoseconds nanos(request.time_limit().nanos());
  if (seconds.count() < 0 || nanos.count() < 0 || nanos >= std::chrono::seconds(1)) {
    throw InvalidArgument("{} s and {} ns is not a duration of 0 or more, such as 1.5s",
                          seconds.count(), nanos.count())
        .InField("time_limit");
  }
  return std::min(seconds, std::chrono::floor<std::chrono::seconds>(kForever)) + nanos;
}

inline void WriteDuration(Duration duration, google::protobuf::Duration& message) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
  message.set_seconds(seconds.count());
  message.set_nanos(static_cast<int32_t>(std::chrono::nanoseconds{duration - seconds}.count()));
}

inline void CheckBatchSize(std::string_view field, int size, int limit) {
  if (size > limit) {
    throw InvalidArgument("a batch holds at most {}, and this one has {}; split it", limit, size)
        .InField(field);
  }
}

}  // namespace pegbox::api

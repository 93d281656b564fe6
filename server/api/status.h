// The one place where errors become statuses.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::api {

inline constexpr int kStatusCodeCount = 17;

struct Status {
  // One of gRPC's codes.
  int code = 0;
  // Printable ASCII, of about 1 KiB at most.
  std::string message = {};
};

// The status for the exception that is being handled.
Status StatusOfCurrentException();

// Such as "INVALID_ARGUMENT".
std::string_view StatusName(int code);

}  // namespace pegbox::api

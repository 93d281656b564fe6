// The one place where errors become statuses.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace pegbox::api {

// The statuses that the service gives, by their numbers in gRPC.
enum StatusCode {
  kOk = 0,
  kCancelled = 1,
  kInvalidArgument = 3,
  kDeadlineExceeded = 4,
  kNotFound = 5,
  kResourceExhausted = 8,
  kInternal = 13,
  kUnavailable = 14,
};

inline constexpr std::array kStatusCodes = {
    kOk,       kCancelled,         kInvalidArgument, kDeadlineExceeded,
    kNotFound, kResourceExhausted, kInternal,        kUnavailable};

struct Status {
  // One of kStatusCodes.
  int code = kOk;
  // Printable text, of about 1 KiB at most.
  std::string message = {};
};

// The status for the exception that is being handled.
Status StatusOfCurrentException();

// Such as "INVALID_ARGUMENT".
std::string_view StatusName(int code);

}  // namespace pegbox::api

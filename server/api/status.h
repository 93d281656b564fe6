// The one place where errors become statuses.
#pragma once

#include <absl/status/status.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "pegbox/v1/boxes.pb.h"
#include "server/base/error.h"

namespace pegbox::api {

// Abseil's codes have gRPC's numbers and names.
using StatusCode = absl::StatusCode;

// The status codes that the service can return.
inline constexpr std::array kStatusCodes = {StatusCode::kOk,
                                            StatusCode::kCancelled,
                                            StatusCode::kInvalidArgument,
                                            StatusCode::kDeadlineExceeded,
                                            StatusCode::kNotFound,
                                            StatusCode::kResourceExhausted,
                                            StatusCode::kInternal,
                                            StatusCode::kUnavailable};

struct Status {
  StatusCode code = StatusCode::kOk;
  // Printable text, of about 1 KiB at most.
  std::string message = {};
  // Set unless the code is kOk.
  std::optional<v1::Problem> problem = {};
};

// The status for the exception that is being handled.
Status StatusOfCurrentException();

// These two present an error or a notice to the API's caller. FormatForApi() returns a sentence
// that names the remedy as a request field, such as "...; set rules". ToProblem() returns the same
// as a message.
std::string FormatForApi(std::string_view text, const std::optional<Remedy>& remedy);
v1::Problem ToProblem(std::string_view text, const std::optional<Remedy>& remedy);

}  // namespace pegbox::api

// The one error type, thrown wherever a call cannot be answered and caught at a program's boundary.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace pegbox {

enum class ErrorCode {
  kInvalidArgument,
  kNotFound,
  kUnavailable,
  kResourceExhausted,
  kDeadlineExceeded,
  kCancelled,
};

// The message is shown to the user. Any of their text in it has been through Quote().
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

  // The same error, placed at a field or a line: "moves[3]: dots 4 and 5 are not adjacent".
  Error At(std::string_view place) const { return {code_, fmt::format("{}: {}", place, what())}; }

 private:
  ErrorCode code_;
};

template <typename... Args>
Error InvalidArgument(fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorCode::kInvalidArgument, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace pegbox

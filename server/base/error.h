// The one error type, thrown wherever a call cannot be answered and caught at a program's boundary.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pegbox {

enum class ErrorCode {
  kInvalidArgument,
  kNotFound,
  kUnavailable,
  kResourceExhausted,
  kDeadlineExceeded,
  kCancelled,
};

// The option that the user could set to fix an error. The command, the API and the web page each
// have their own name for an option, so messages leave the name out and each front end adds its
// own.
struct Remedy {
  enum Option { kSize, kRules, kToMove, kFormat, kGame, kMaxSolveTime };

  Option option;
  // The values to choose from, if they are known, as the command takes them: "5x5", "classic".
  std::vector<std::string> values = {};
};

// Something that the user should know about a result, such as what a reader had to assume.
struct Notice {
  std::string text;
  std::optional<Remedy> remedy = {};
};

// An exception whose message is shown to the user. Any user input in the message must have been
// through Quote().
class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string problem) : code_(code), message_(std::move(problem)) {}

  ErrorCode code() const { return code_; }
  // The field of the request that is at fault, such as "requests[2].moves[3]", or else empty.
  std::string_view field() const { return std::string_view{message_}.substr(0, field_size_); }
  // What is wrong, with its place in the field or file: "line 3: expected a dot".
  std::string_view problem() const {
    return std::string_view{message_}.substr(field_size_ == 0 ? 0 : field_size_ + 2);
  }
  const std::optional<Remedy>& remedy() const { return remedy_; }
  // The field, a colon and the problem.
  const char* what() const noexcept override { return message_.c_str(); }

  // Each of the next four functions returns a copy of the error with one thing added.

  // Prefixes the problem with a location, such as a file, a line or an option.
  Error At(std::string_view place) const {
    return With(field(), fmt::format("{}: {}", place, problem()));
  }
  // Prefixes the field's path with `name`: "moves[3]" becomes "requests[2].moves[3]".
  Error InField(std::string_view name) const {
    return With(field_size_ == 0 ? std::string(name) : fmt::format("{}.{}", name, field()),
                problem());
  }
  // Appends a semicolon and `clause` to the problem.
  Error WithClause(std::string_view clause) const {
    return With(field(), fmt::format("{}; {}", problem(), clause));
  }
  // Attaches a Remedy.
  Error WithRemedy(Remedy::Option option, std::vector<std::string> values = {}) const {
    Error error = *this;
    error.remedy_ = {option, std::move(values)};
    return error;
  }

 private:
  Error With(std::string_view field, std::string_view problem) const {
    Error error(code_, fmt::format("{}{}{}", field, field.empty() ? "" : ": ", problem));
    error.field_size_ = field.size();
    error.remedy_ = remedy_;
    return error;
  }

  ErrorCode code_;
  std::string message_;
  size_t field_size_ = 0;
  std::optional<Remedy> remedy_;
};

template <typename... Args>
Error InvalidArgument(fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorCode::kInvalidArgument, fmt::format(format, std::forward<Args>(args)...)};
}

// Returns work(). If that throws an Error, rethrows it with `place` as its location (see At()).
template <typename Work>
auto Naming(std::string_view place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.At(place);
  }
}

}  // namespace pegbox

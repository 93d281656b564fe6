#include "server/api/status.h"

#include <absl/strings/ascii.h>

#include <new>
#include <string>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::api {
namespace {

// A message travels in metadata, of which a client accepts 8 KiB, at up to three bytes for each
// byte.
constexpr size_t kMaxMessageLength = 1024;

StatusCode ToStatusCode(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidArgument:
      return StatusCode::kInvalidArgument;
    case ErrorCode::kNotFound:
      return StatusCode::kNotFound;
    case ErrorCode::kUnavailable:
      return StatusCode::kUnavailable;
    case ErrorCode::kResourceExhausted:
      return StatusCode::kResourceExhausted;
    case ErrorCode::kDeadlineExceeded:
      return StatusCode::kDeadlineExceeded;
    case ErrorCode::kCancelled:
      return StatusCode::kCancelled;
  }
  return StatusCode::kInternal;
}

std::string Shorten(std::string_view message) {
  if (message.size() <= kMaxMessageLength) return std::string(message);
  // The cut must not fall inside a character, whose later bytes in UTF-8 are 10xxxxxx.
  size_t length = kMaxMessageLength;
  while (length > 0 && (message[length] & 0xC0) == 0x80) --length;
  return fmt::format("{}...", message.substr(0, length));
}

Status StatusOf(StatusCode code, std::string_view text) {
  return {code, std::string(text), ToProblem(text, std::nullopt)};
}

// How the API speaks of a remedy's option, in the order of Remedy::Option.
struct OptionWords {
  v1::Remedy number;
  std::string_view name;
  std::string_view enum_prefix = {};  // For a field that takes an enum.
};
constexpr std::array<OptionWords, 6> kOptionWords = {{
    {v1::REMEDY_SIZE, "rows and columns"},
    {v1::REMEDY_RULES, "rules", "BOXES_RULES_"},
    {v1::REMEDY_TO_MOVE, "to_move", "PLAYER_"},
    {v1::REMEDY_FORMAT, "format"},
    {v1::REMEDY_GAME, "game"},
    {v1::REMEDY_MAX_SOLVE_TIME, "a longer --max-solve-time on the server"},
}};

}  // namespace

Status StatusOfCurrentException() {
  try {
    throw;
  } catch (const Error& error) {
    v1::Problem problem = ToProblem(Shorten(error.problem()), error.remedy());
    problem.set_field(std::string(error.field()));
    return {ToStatusCode(error.code()), FormatForApi(Shorten(error.what()), error.remedy()),
            problem};
  } catch (const std::bad_alloc&) {
    return StatusOf(StatusCode::kUnavailable,
                    "the server is out of memory; its --memory may be set too high");
  } catch (const std::exception& exception) {
    return StatusOf(StatusCode::kInternal,
                    "a fault in the server: " + Quote(exception.what(), 200));
  } catch (...) {
    return StatusOf(StatusCode::kInternal, "a fault in the server");
  }
}

std::string FormatForApi(std::string_view text, const std::optional<Remedy>& remedy) {
  if (!remedy) return std::string(text);
  const OptionWords& words = kOptionWords[remedy->option];
  std::string sentence = fmt::format("{}; set {}", text, words.name);
  for (const std::string& value : remedy->values) {
    sentence +=
        fmt::format(" {} {}{}", &value == remedy->values.data() ? "to" : "or", words.enum_prefix,
                    words.enum_prefix.empty() ? value : absl::AsciiStrToUpper(value));
  }
  return sentence;
}

v1::Problem ToProblem(std::string_view text, const std::optional<Remedy>& remedy) {
  v1::Problem problem;
  problem.set_text(std::string(text));
  if (!remedy) return problem;
  problem.set_remedy(kOptionWords[remedy->option].number);
  for (const std::string& value : remedy->values) problem.add_choices(value);
  return problem;
}

}  // namespace pegbox::api

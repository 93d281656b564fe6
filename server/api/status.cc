#include "server/api/status.h"

#include <new>
#include <string>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::api {
namespace {

// A message travels in metadata, of which a client accepts 8 KiB, at up to three bytes for each
// byte.
constexpr size_t kMaxMessageLength = 1024;

int ToStatusCode(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidArgument:
      return kInvalidArgument;
    case ErrorCode::kNotFound:
      return kNotFound;
    case ErrorCode::kUnavailable:
      return kUnavailable;
    case ErrorCode::kResourceExhausted:
      return kResourceExhausted;
    case ErrorCode::kDeadlineExceeded:
      return kDeadlineExceeded;
    case ErrorCode::kCancelled:
      return kCancelled;
  }
  return kInternal;
}

std::string Shorten(const std::string& message) {
  if (message.size() <= kMaxMessageLength) return message;
  // The cut must not fall inside a character, whose later bytes in UTF-8 are 10xxxxxx.
  size_t length = kMaxMessageLength;
  while (length > 0 && (message[length] & 0xC0) == 0x80) --length;
  return message.substr(0, length) + "...";
}

}  // namespace

Status StatusOfCurrentException() {
  try {
    throw;
  } catch (const Error& error) {
    return {ToStatusCode(error.code()), Shorten(error.what())};
  } catch (const std::bad_alloc&) {
    return {kUnavailable, "the server is out of memory; its --memory may be set too high"};
  } catch (const std::exception& exception) {
    return {kInternal, "a fault in the server: " + Quote(exception.what(), 200)};
  } catch (...) {
    return {kInternal, "a fault in the server"};
  }
}

std::string_view StatusName(int code) {
  switch (code) {
    case kOk:
      return "OK";
    case kCancelled:
      return "CANCELLED";
    case kInvalidArgument:
      return "INVALID_ARGUMENT";
    case kDeadlineExceeded:
      return "DEADLINE_EXCEEDED";
    case kNotFound:
      return "NOT_FOUND";
    case kResourceExhausted:
      return "RESOURCE_EXHAUSTED";
    case kUnavailable:
      return "UNAVAILABLE";
    default:
      return "INTERNAL";
  }
}

}  // namespace pegbox::api

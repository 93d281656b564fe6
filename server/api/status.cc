#include "server/api/status.h"

#include <grpc/status.h>

#include <array>
#include <new>
#include <string>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::api {
namespace {

// A message travels in metadata, of which a client accepts 8 KiB, at up to three bytes a character.
constexpr size_t kMaxMessageLength = 1024;

int ToStatusCode(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidArgument:
      return GRPC_STATUS_INVALID_ARGUMENT;
    case ErrorCode::kNotFound:
      return GRPC_STATUS_NOT_FOUND;
    case ErrorCode::kUnavailable:
      return GRPC_STATUS_UNAVAILABLE;
    case ErrorCode::kResourceExhausted:
      return GRPC_STATUS_RESOURCE_EXHAUSTED;
    case ErrorCode::kDeadlineExceeded:
      return GRPC_STATUS_DEADLINE_EXCEEDED;
    case ErrorCode::kCancelled:
      return GRPC_STATUS_CANCELLED;
  }
  return GRPC_STATUS_INTERNAL;
}

std::string Shorten(const std::string& message) {
  if (message.size() <= kMaxMessageLength) return message;
  return message.substr(0, kMaxMessageLength) + "...";
}

}  // namespace

Status StatusOfCurrentException() {
  try {
    throw;
  } catch (const Error& error) {
    return {ToStatusCode(error.code()), Shorten(error.what())};
  } catch (const std::bad_alloc&) {
    return {GRPC_STATUS_UNAVAILABLE,
            "the server is out of memory; its --memory may be set too high"};
  } catch (const std::exception& exception) {
    return {GRPC_STATUS_INTERNAL, "a fault in the server: " + Quote(exception.what(), 200)};
  } catch (...) {
    return {GRPC_STATUS_INTERNAL, "a fault in the server"};
  }
}

std::string_view StatusName(int code) {
  static constexpr std::array<std::string_view, kStatusCodeCount> kNames = {"OK",
                                                                            "CANCELLED",
                                                                            "UNKNOWN",
                                                                            "INVALID_ARGUMENT",
                                                                            "DEADLINE_EXCEEDED",
                                                                            "NOT_FOUND",
                                                                            "ALREADY_EXISTS",
                                                                            "PERMISSION_DENIED",
                                                                            "RESOURCE_EXHAUSTED",
                                                                            "FAILED_PRECONDITION",
                                                                            "ABORTED",
                                                                            "OUT_OF_RANGE",
                                                                            "UNIMPLEMENTED",
                                                                            "INTERNAL",
                                                                            "UNAVAILABLE",
                                                                            "DATA_LOSS",
                                                                            "UNAUTHENTICATED"};
  return kNames.at(code);
}

}  // namespace pegbox::api

#include "rpc/status.h"

#include <array>
#include <new>
#include <string>

#include "base/error.h"
#include "base/quote.h"
#include "rpc/observer.h"

namespace pegbox::rpc {
namespace {

// A message travels in metadata, of which a client accepts 8 KiB, at up to three bytes a character.
constexpr size_t kMaxMessageLength = 1024;

grpc::StatusCode ToStatusCode(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidArgument:
      return grpc::INVALID_ARGUMENT;
    case ErrorCode::kNotFound:
      return grpc::NOT_FOUND;
    case ErrorCode::kUnavailable:
      return grpc::UNAVAILABLE;
    case ErrorCode::kResourceExhausted:
      return grpc::RESOURCE_EXHAUSTED;
    case ErrorCode::kDeadlineExceeded:
      return grpc::DEADLINE_EXCEEDED;
    case ErrorCode::kCancelled:
      return grpc::CANCELLED;
  }
  return grpc::INTERNAL;
}

std::string Shorten(const std::string& message) {
  if (message.size() <= kMaxMessageLength) return message;
  return message.substr(0, kMaxMessageLength) + "...";
}

}  // namespace

grpc::Status StatusOfCurrentException() {
  try {
    throw;
  } catch (const Error& error) {
    return {ToStatusCode(error.code()), Shorten(error.what())};
  } catch (const std::bad_alloc&) {
    return {grpc::UNAVAILABLE, "the server is out of memory; its --memory may be set too high"};
  } catch (const std::exception& exception) {
    return {grpc::INTERNAL, "a fault in the server: " + Quote(exception.what(), 200)};
  } catch (...) {
    return {grpc::INTERNAL, "a fault in the server"};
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

}  // namespace pegbox::rpc

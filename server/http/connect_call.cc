#include "server/http/connect_call.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/base/files/gzip.h"
#include "server/base/quote.h"
#include "server/http/json.h"

namespace pegbox::http {
namespace {

constexpr const char* kJson = "application/json";
constexpr const char* kProto = "application/proto";

// JSON is several times the size of the same message in binary.
constexpr size_t kMaxJsonReplyBytes = 16 * kMiB;

// "application/json" for "Application/JSON; charset=utf-8".
std::string MediaType(const RequestHead& head) {
  std::string type = head.content_type.value_or("");
  type.resize(std::min(type.size(), type.find(';')));
  absl::StripAsciiWhitespace(&type);
  absl::AsciiStrToLower(&type);
  return type;
}

std::string Encoding(const RequestHead& head) {
  return absl::AsciiStrToLower(head.content_encoding.value_or("identity"));
}

Duration ParseTimeout(const std::string& text) {
  constexpr size_t kMaxDigits = 10;
  const char* const end = text.data() + text.size();
  int64_t milliseconds = 0;
  if (std::from_chars(text.data(), end, milliseconds).ptr != end || text.size() > kMaxDigits ||
      milliseconds < 1) {
    throw InvalidArgument("Connect-Timeout-Ms: {} is not a positive number of at most {} digits",
                          Quote(text), kMaxDigits);
  }
  return std::min<Duration>(std::chrono::milliseconds(milliseconds), kForever);
}

// The protocol's table of HTTP statuses.
int HttpStatusOf(api::StatusCode code) {
  using enum absl::StatusCode;
  constexpr std::pair<api::StatusCode, int> kStatuses[] = {
      {kCancelled, 499}, {kInvalidArgument, 400},   {kDeadlineExceeded, 504},
      {kNotFound, 404},  {kResourceExhausted, 429}, {kUnavailable, 503}};
  for (const auto& [each, status] : kStatuses) {
    if (each == code) return status;
  }
  return 500;
}

// The protocol has gRPC's names for the codes in lower case, but spells one of them differently.
Response ResponseOfError(const api::Status& status) {
  const std::string code = status.code == api::StatusCode::kCancelled
                               ? "canceled"
                               : absl::AsciiStrToLower(absl::StatusCodeToString(status.code));
  return {HttpStatusOf(status.code),
          {{"Content-Type", kJson}},
          ErrorJson(code, status.message, status.problem)};
}

}  // namespace

Response ErrorResponse(int status, std::string_view code, std::string_view message) {
  return {status, {{"Content-Type", kJson}}, ErrorJson(code, message)};
}

std::optional<Response> CheckContentHeaders(const RequestHead& head) {
  if (const std::string type = MediaType(head); type != kJson && type != kProto) {
    Response response = ErrorResponse(
        415, "unimplemented",
        fmt::format("Content-Type: {} is neither {} nor {}", Quote(type), kJson, kProto));
    response.headers.emplace_back("Accept-Post", fmt::format("{}, {}", kJson, kProto));
    return response;
  }
  if (const std::string encoding = Encoding(head); encoding != "identity" && encoding != "gzip") {
    Response response = ErrorResponse(
        501, "unimplemented",
        fmt::format("Content-Encoding: {} is neither gzip nor identity", Quote(encoding)));
    response.headers.emplace_back("Accept-Encoding", "gzip");
    return response;
  }
  return std::nullopt;
}

ConnectCall::ConnectCall(const api::Method& method, const RequestHead& head, Caller& caller)
    : api::Call(method),
      caller_(caller),
      is_json_(MediaType(head) == kJson),
      is_compressed_(Encoding(head) == "gzip") {}

void ConnectCall::ReadHeaders(const RequestHead& head) {
  if (head.connect_protocol_version.value_or("1") != "1") {
    throw InvalidArgument("Connect-Protocol-Version: {} is not 1",
                          Quote(*head.connect_protocol_version));
  }
  if (head.connect_timeout_ms) deadline_ = ParseTimeout(*head.connect_timeout_ms);
}

size_t ConnectCall::MaxRequestBytes() const {
  return is_compressed_ ? api::kMaxMessageBytes : body_.size();
}

// The limit is on the request as its caller wrote it, in JSON or in binary.
std::optional<std::string_view> ConnectCall::Request(size_t max_bytes) {
  if (body_.size() > max_bytes) return std::nullopt;
  // The protocol forbids inflating an empty body.
  if (is_compressed_ && !body_.empty()) {
    std::optional<std::string> inflated = Inflate(body_, max_bytes);
    if (!inflated) return std::nullopt;
    body_ = std::move(*inflated);
  }
  if (is_json_) body_ = RequestFromJson(method(), body_);
  return body_;
}

// JSON is about four times as long, and a growing string is held twice while it moves.
size_t ConnectCall::ReplyMemoryFactor() const { return is_json_ ? 8 : 1; }

std::string ConnectCall::EncodeReply(std::string reply) {
  ReleaseRequest();
  if (is_json_) reply = ReplyToJson(method(), reply);
  if (reply.size() > kMaxJsonReplyBytes) {
    throw Error(ErrorCode::kResourceExhausted,
                "the reply would pass 16 MiB in JSON; split the batch");
  }
  caller_.HoldReply(reply.size());
  return reply;
}

void ConnectCall::Finish(const api::Status& status, std::string reply) {
  if (status.code != api::StatusCode::kOk) return caller_.Respond(ResponseOfError(status));
  caller_.Respond({200, {{"Content-Type", is_json_ ? kJson : kProto}}, std::move(reply)});
}

}  // namespace pegbox::http

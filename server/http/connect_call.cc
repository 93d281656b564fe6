#include "server/http/connect_call.h"

#include <absl/strings/ascii.h>
#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/base/files/gzip.h"
#include "server/base/quote.h"
#include "server/http/json.h"

namespace pegbox::http {
namespace {

constexpr const char* kJson = "application/json";

// A stream's messages each lie in an envelope: a byte of flags, and their size in four bytes.
constexpr size_t kEnvelopeBytes = 5;
enum EnvelopeFlags : char { kPlainMessage = 0, kCompressedMessage = 1, kEndOfStream = 2 };

std::string Enveloped(EnvelopeFlags flags, const std::string& message) {
  std::string envelope(kEnvelopeBytes, flags);
  const uint32_t size = htonl(static_cast<uint32_t>(message.size()));
  std::memcpy(&envelope[1], &size, sizeof size);
  return envelope + message;
}

// Takes the envelope off a request. Returns whether the message is compressed.
bool Unwrap(std::string& body) {
  const auto flags = body.starts_with(kCompressedMessage) ? kCompressedMessage : kPlainMessage;
  std::string message = body.substr(std::min(body.size(), kEnvelopeBytes));
  if (body != Enveloped(flags, message)) {
    throw InvalidArgument(
        "the body must be one message in an envelope: a byte of flags, and the message's size in "
        "four bytes");
  }
  body = std::move(message);
  return flags == kCompressedMessage;
}

const char* JsonTypeOf(const api::Method& method) {
  return method.is_stream() ? "application/connect+json" : kJson;
}
const char* ProtoTypeOf(const api::Method& method) {
  return method.is_stream() ? "application/connect+proto" : "application/proto";
}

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

std::string Encoding(const api::Method& method, const RequestHead& head) {
  return absl::AsciiStrToLower(
      (method.is_stream() ? head.connect_content_encoding : head.content_encoding)
          .value_or("identity"));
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
std::string JsonOfStatus(const api::Status& status) {
  const std::string code = status.code == api::StatusCode::kCancelled
                               ? "canceled"
                               : absl::AsciiStrToLower(absl::StatusCodeToString(status.code));
  return ErrorJson(code, status.message, status.problem);
}

}  // namespace

Response ErrorResponse(int status, std::string_view code, std::string_view message) {
  return {status, {{"Content-Type", kJson}}, ErrorJson(code, message)};
}

std::optional<Response> CheckContentHeaders(const api::Method& method, const RequestHead& head) {
  const char* const json = JsonTypeOf(method);
  const char* const proto = ProtoTypeOf(method);
  if (const std::string type = MediaType(head); type != json && type != proto) {
    Response response = ErrorResponse(
        415, "unimplemented",
        fmt::format("Content-Type: {} is neither {} nor {}", Quote(type), json, proto));
    response.headers.emplace_back("Accept-Post", fmt::format("{}, {}", json, proto));
    return response;
  }
  if (const std::string encoding = Encoding(method, head);
      encoding != "identity" && encoding != "gzip") {
    Response response =
        ErrorResponse(501, "unimplemented",
                      fmt::format("{}Content-Encoding: {} is neither gzip nor identity",
                                  method.is_stream() ? "Connect-" : "", Quote(encoding)));
    response.headers.emplace_back(
        method.is_stream() ? "Connect-Accept-Encoding" : "Accept-Encoding", "gzip");
    return response;
  }
  return std::nullopt;
}

ConnectCall::ConnectCall(const api::Method& method, const RequestHead& head, Caller& caller)
    : api::Call(method),
      caller_(caller),
      is_json_(MediaType(head) == JsonTypeOf(method)),
      is_compressed_(Encoding(method, head) == "gzip") {}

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
  if (std::exchange(has_envelope_, false)) {
    const bool may_be_compressed = std::exchange(is_compressed_, Unwrap(body_));
    if (is_compressed_ && !may_be_compressed)
      throw InvalidArgument("a compressed message needs Connect-Content-Encoding");
  }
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

Response ConnectCall::ResponseOf(std::string body) const {
  return {200,
          {{"Content-Type", is_json_ ? JsonTypeOf(method()) : ProtoTypeOf(method())}},
          std::move(body)};
}

void ConnectCall::SendUpdate(std::string message) {
  caller_.RespondInPart(
      ResponseOf(Enveloped(kPlainMessage, is_json_ ? ReplyToJson(method(), message) : message)));
}

// A stream's HTTP status is always 200, and its last envelope says how it ended.
void ConnectCall::Finish(const api::Status& status, std::string reply) {
  const bool is_ok = status.code == api::StatusCode::kOk;
  if (method().is_stream()) {
    return caller_.Respond(ResponseOf(
        is_ok ? Enveloped(kPlainMessage, reply) + Enveloped(kEndOfStream, "{}")
              : Enveloped(kEndOfStream, fmt::format(R"({{"error":{}}})", JsonOfStatus(status)))));
  }
  caller_.Respond(
      is_ok ? ResponseOf(std::move(reply))
            : Response{HttpStatusOf(status.code), {{"Content-Type", kJson}}, JsonOfStatus(status)});
}

}  // namespace pegbox::http

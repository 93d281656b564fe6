// One call of the Connect protocol, unary or with a stream of replies:
// https://connectrpc.com/docs/protocol
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "server/api/dispatcher.h"
#include "server/http/message.h"

namespace pegbox::http {

// An error response in the Connect protocol's form. `code` is a name such as "invalid_argument".
Response ErrorResponse(int status, std::string_view code, std::string_view message);

// Returns an error response if a POST has an unsupported content type or encoding, and otherwise
// nothing.
std::optional<Response> CheckContentHeaders(const api::Method& method, const RequestHead& head);

class ConnectCall final : public api::Call {
 public:
  // The interface to the call's HTTP connection. Its functions may be called on any thread.
  class Caller {
   public:
    virtual ~Caller() = default;
    // Reserves memory for a reply of this size, or throws an Error.
    virtual void HoldReply(size_t bytes) = 0;
    // Sends a part of the response's body, after its head if that has not left yet. A part that has
    // not begun to leave gives way to the next.
    virtual void RespondInPart(Response part) = 0;
    // Called once, and last, with the rest of the response. It may destroy the call.
    virtual void Respond(Response response) = 0;
  };

  // `head` must have passed CheckContentHeaders().
  ConnectCall(const api::Method& method, const RequestHead& head, Caller& caller);

  // Reads the Connect protocol's own headers. Throws an Error of kInvalidArgument that names a bad
  // one.
  void ReadHeaders(const RequestHead& head);
  void SetBody(std::string body) { body_ = std::move(body); }
  // Cancels the call, because the client has disconnected. Thread-safe.
  void Cancel() { cancelled_.request_stop(); }

  Clock::time_point Arrival() const override { return arrival_; }
  Duration Deadline() const override { return deadline_; }
  std::stop_token Cancellation() override { return cancelled_.get_token(); }
  size_t MaxRequestBytes() const override;
  std::optional<std::string_view> Request(size_t max_bytes) override;
  size_t BytesToCharge() const override { return body_.capacity(); }
  void ReleaseRequest() override { std::string().swap(body_); }
  size_t ReplyMemoryFactor() const override;
  std::string EncodeReply(std::string reply) override;
  void SendUpdate(std::string message) override;
  void Finish(const api::Status& status, std::string reply) override;

 private:
  Response ResponseOf(std::string body) const;

  Caller& caller_;
  const bool is_json_;
  bool is_compressed_;
  bool has_envelope_ = method().is_stream();
  const Clock::time_point arrival_ = Clock::now();
  Duration deadline_ = kForever;
  std::stop_source cancelled_;
  std::string body_;
};

}  // namespace pegbox::http

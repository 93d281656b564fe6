// Calls to a server, behind a header that spares its users gRPC's long compile.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>

#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

namespace grpc {
class Channel;
}

namespace pegbox::load {

using Clock = std::chrono::steady_clock;
using Message = google::protobuf::Message;

// When a caller gives up, counted from the start of its call.
struct Patience {
  Clock::duration deadline = std::chrono::seconds(60);
  std::optional<Clock::duration> cancel_after = std::nullopt;
};

// A call ended in UNAVAILABLE, which a busy server is free to answer.
struct Refused : std::runtime_error {
  using runtime_error::runtime_error;
};

// Such as "/pegbox.v1.SolverService/ScoreBoard" for a ScoreBoardRequest.
std::string MethodPath(const Message& request);

// One TCP connection, which never retries a call. Thread-safe.
class Connection {
 public:
  explicit Connection(const std::string& address);

  // These throw Refused, or std::runtime_error for any other status than the one expected.
  template <typename Reply>
  Reply Call(const Message& request) const {
    Reply reply;
    Expect(grpc::StatusCode::OK, Send(MethodPath(request), request, reply, {}));
    return reply;
  }
  void ExpectFailure(grpc::StatusCode code, const Message& request,
                     const Patience& patience = {}) const;
  void CheckHealth() const;

 private:
  static void Expect(grpc::StatusCode code, const grpc::Status& status);
  grpc::Status Send(const std::string& path, const Message& request, Message& reply,
                    const Patience& patience) const;

  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace pegbox::load

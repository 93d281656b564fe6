// The command's gRPC client, for a remote server or an in-process one. gRPC's headers are slow to
// compile, so only connection.cc includes them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "client/cli/connection/connection_options.h"
#include "pegbox/v1/solver_service.pb.h"

namespace pegbox::client {

// From a google.protobuf.Duration.
Seconds SecondsOf(const auto& duration) {
  return std::chrono::seconds(duration.seconds()) +
         Seconds{std::chrono::nanoseconds{duration.nanos()}};
}

// Connects lazily, at the first call, so that bad input is reported without needing a server.
// Thread-safe.
class Connection {
 public:
  explicit Connection(ConnectionOptions options);
  ~Connection();

  const ConnectionOptions& options() const { return options_; }

  // Makes a unary call, as in Call<v1::ScoreBoardResponse>("ScoreBoard", request). A call that
  // fails throws an Error: kInvalidArgument or kNotFound when the request was at fault.
  // The user is told, once, if --timeout or the server cuts the request's time limit short.
  template <typename Response, typename Request>
  Response Call(std::string_view method, const Request& request,
                std::string_view service = kService) {
    Seconds time_limit{};
    if constexpr (requires { request.time_limit(); }) time_limit = SecondsOf(request.time_limit());
    Response response;
    Invoke(service, method, request, time_limit, response);
    if constexpr (requires { response.time_limit_cut_to(); }) WarnIfCut(time_limit, response);
    return response;
  }

  // Calls `on_reply`, which must not throw, with each message of the stream. It fails as Call()
  // does.
  void WatchPosition(v1::AnalyzePositionRequest request,
                     const std::function<void(const v1::AnalyzePositionResponse&)>& on_reply);

  // The server's limits, which are asked for once.
  const v1::Limits& limits();
  // The reply to GetServerInfo that holds those limits. It is asked for once.
  const v1::GetServerInfoResponse& info();

  // Extends the default timeout of every later call, as if its request had at least this time
  // limit. An explicit --timeout is not affected.
  void ExtendTimeout(Seconds time_limit) { least_time_limit_ = time_limit; }

  // Makes the calls in flight fail, and all later ones.
  void CancelCalls() { cancelled_.request_stop(); }
  // With no call in flight: stops any in-process server, which then has written all its proofs.
  void Close();

 private:
  class Channels;
  // Null for a unary call.
  using OnReply = std::function<void()>;

  static constexpr std::string_view kService = "pegbox.v1.SolverService";

  Channels& Open();

  void Invoke(std::string_view service, std::string_view method,
              const google::protobuf::MessageLite& request, Seconds time_limit,
              google::protobuf::MessageLite& response, const OnReply& on_reply = nullptr);
  void WarnIfCut(Seconds time_limit, const auto& response) {
    if (!response.has_time_limit_cut_to()) return;
    WarnTimeLimitCut(time_limit, SecondsOf(response.time_limit_cut_to()),
                     "the server's --max-solve-time");
  }
  // Warns the user, once, that `cause` has shortened a time limit.
  void WarnTimeLimitCut(Seconds time_limit, Seconds cut_to, std::string_view cause);

  ConnectionOptions options_;
  Seconds least_time_limit_{};
  std::stop_source cancelled_;
  std::once_flag noted_cut_;
  std::mutex asking_info_;
  std::optional<v1::GetServerInfoResponse> info_;
  std::mutex opening_;
  std::unique_ptr<Channels> channels_;
};

}  // namespace pegbox::client

// The command's gRPC client, for a remote server or an in-process one. gRPC's headers are slow to
// compile, so only connection.cc includes them.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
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
                std::string_view service = "pegbox.v1.SolverService") {
    Seconds time_limit{};
    if constexpr (requires { request.time_limit(); }) time_limit = SecondsOf(request.time_limit());
    Response response;
    Invoke(service, method, request, time_limit, response);
    if constexpr (requires { response.time_limit_cut_to(); }) {
      if (response.has_time_limit_cut_to()) {
        WarnTimeLimitCut(time_limit, SecondsOf(response.time_limit_cut_to()),
                         "the server's --max-solve-time");
      }
    }
    return response;
  }

  // The server's limits, which are asked for once.
  const v1::Limits& limits();
  // The reply to GetServerInfo that holds those limits. It is asked for once.
  const v1::GetServerInfoResponse& info();

  // Extends the default timeout of every later call, as if its request had at least this time
  // limit. An explicit --timeout is not affected.
  void ExtendTimeout(Seconds time_limit) { least_time_limit_ = time_limit; }

  // Makes the calls in flight fail, and all later ones.
  void CancelCalls();

 private:
  class Channels;

  Channels& Open();

  void Invoke(std::string_view service, std::string_view method,
              const google::protobuf::MessageLite& request, Seconds time_limit,
              google::protobuf::MessageLite& response);
  // Warns the user, once, that `cause` has shortened a time limit.
  void WarnTimeLimitCut(Seconds time_limit, Seconds cut_to, std::string_view cause);

  ConnectionOptions options_;
  Seconds least_time_limit_{};
  std::once_flag noted_cut_;
  std::mutex asking_info_;
  std::optional<v1::GetServerInfoResponse> info_;
  std::mutex opening_;
  std::unique_ptr<Channels> channels_;
};

}  // namespace pegbox::client

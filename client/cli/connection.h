// The command's one way to the service: over the network, or inside this process. gRPC's headers
// are slow to compile, so only connection.cc includes them.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "client/cli/connection_options.h"

namespace google::protobuf {
class MessageLite;
}  // namespace google::protobuf

namespace pegbox::client {

// The most masks that the service takes in one call.
inline constexpr size_t kMaxBatch = 100'000;

// Opens at the first call, so that bad input is reported without one. Thread-safe.
class Connection {
 public:
  explicit Connection(ConnectionOptions options);
  ~Connection();

  const ConnectionOptions& options() const { return options_; }

  // Makes a unary call, as in Call<v1::ScoreBoardResponse>("ScoreBoard", request). A call that
  // fails throws an Error: kInvalidArgument or kNotFound when the request was at fault.
  template <typename Response>
  Response Call(std::string_view method, const google::protobuf::MessageLite& request,
                std::string_view service = "pegbox.v1.SolverService") {
    Response response;
    Invoke(service, method, request, response);
    return response;
  }

  // Makes the calls in flight fail, and all later ones.
  void CancelCalls();

 private:
  class Channels;

  Channels& Open();

  void Invoke(std::string_view service, std::string_view method,
              const google::protobuf::MessageLite& request,
              google::protobuf::MessageLite& response);

  ConnectionOptions options_;
  std::mutex opening_;
  std::unique_ptr<Channels> channels_;
};

}  // namespace pegbox::client

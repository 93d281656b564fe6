// The command's one way to the service: over the network, or inside this process.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace pegbox::v1 {
class BatchScoreBoardsRequest;
class BatchScoreBoardsResponse;
class ChooseMoveRequest;
class ChooseMoveResponse;
class EvaluatePositionsRequest;
class EvaluatePositionsResponse;
class GetServerInfoResponse;
class PredictWinnerRequest;
class PredictWinnerResponse;
class ReviewGameRequest;
class ReviewGameResponse;
class ScoreBoardRequest;
class ScoreBoardResponse;
}  // namespace pegbox::v1

namespace pegbox::client {

using Seconds = std::chrono::duration<double>;

struct ConnectionOptions {
  std::string server = "localhost:50051";
  bool local = false;
  Seconds timeout{60};  // For each call, with its retries.

  // Any of these turns TLS on, and then nothing is ever sent in plain text.
  bool tls = false;
  std::optional<std::string> tls_ca;
  std::optional<std::string> tls_cert;
  std::optional<std::string> tls_key;
  std::optional<std::string> tls_server_name;
};

// Opens at the first call, so that bad input is reported without one. A call that fails throws an
// Error: kInvalidArgument or kNotFound when the request was at fault.
class Connection {
 public:
  explicit Connection(ConnectionOptions options);
  ~Connection();

  v1::ScoreBoardResponse Call(const v1::ScoreBoardRequest& request);
  v1::BatchScoreBoardsResponse Call(const v1::BatchScoreBoardsRequest& request);
  v1::PredictWinnerResponse Call(const v1::PredictWinnerRequest& request);
  v1::EvaluatePositionsResponse Call(const v1::EvaluatePositionsRequest& request);
  v1::ReviewGameResponse Call(const v1::ReviewGameRequest& request);
  v1::ChooseMoveResponse Call(const v1::ChooseMoveRequest& request);
  v1::GetServerInfoResponse ServerInfo();
  // By the standard health service.
  bool IsServing();

 private:
  class Channel;
  Channel& channel();

  ConnectionOptions options_;
  std::unique_ptr<Channel> channel_;
};

}  // namespace pegbox::client

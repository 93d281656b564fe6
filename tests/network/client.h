// A client with the retry config that docs/api.md gives, and what the tests ask with it.
#pragma once

#include <grpcpp/support/status.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/load/connection.h"
#include "tests/load/requests.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace grpc {
class ClientContext;
}  // namespace grpc

namespace pegbox::testing {

// A call in flight. It is cancelled when this is destroyed.
class PendingCall {
 public:
  struct Outcome {
    grpc::Status status;
    std::string reply;
  };

  PendingCall(std::shared_ptr<grpc::ClientContext> context, std::shared_future<Outcome> outcome)
      : context_(std::move(context)), outcome_(std::move(outcome)) {}
  PendingCall(PendingCall&&) = default;
  ~PendingCall();

  bool has_ended() const;
  // Waits for the call to end.
  Outcome Wait() const { return outcome_.get(); }
  grpc::StatusCode code() const { return Wait().status.error_code(); }

 private:
  std::shared_ptr<grpc::ClientContext> context_;
  std::shared_future<Outcome> outcome_;
};

// Has connections of its own. Thread-safe.
class Client {
 public:
  // `addresses` are IPv4, with commas between them. `arguments` are gRPC's channel arguments.
  explicit Client(const std::string& addresses, const std::map<std::string, int>& arguments = {});

  PendingCall Start(const load::Message& request,
                    load::Clock::duration deadline = kPatience) const {
    return Start(load::MethodPath(request), request.SerializeAsString(), deadline);
  }
  PendingCall Start(const std::string& path, const std::string& request,
                    load::Clock::duration deadline = kPatience) const;

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

// Callers that each repeat a request until Finish().
class Traffic {
 public:
  Traffic(const Client& client, int callers, const load::Message& request);

  // Returns once this many more calls have ended.
  void AwaitCalls(int count) const;
  // What each failed call was told.
  std::vector<std::string> Finish();

 private:
  std::atomic<int> calls_ = 0;
  std::mutex mutex_;
  std::vector<std::string> failures_;
  std::vector<std::jthread> callers_;
};

// A warm look-up, and a search that never finishes.
v1::PredictWinnerRequest QuickRequest();
v1::PredictWinnerRequest EndlessRequest();
// Its reply takes 400 KB.
v1::EvaluatePositionsRequest RequestOfLargeReply();

// A server whose metrics can be read.
class WatchedServer : public ServerProcess {
 public:
  explicit WatchedServer(std::vector<std::string> flags = {});

  // The value of a series, such as `pegbox_queue_depth{class="long"}`.
  double Metric(const std::string& series);
  // Returns once exactly this many long calls are in flight.
  void AwaitLongCalls(int count);
};

}  // namespace pegbox::testing

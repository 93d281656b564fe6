// gRPC's standard health service, grpc.health.v1.Health.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/grpc/event_loop.h"

namespace pegbox::rpc {

// It speaks for the server as a whole, named "", and for SolverService. gRPC's own version would
// read its requests outside the server's limits on uploads and on inflating. Thread-safe.
class HealthService {
 public:
  // Returns false, and does nothing, if the call is to another service.
  bool Handle(const std::shared_ptr<GenericCall>& call);

  // Turns from SERVING to NOT_SERVING, for good, and tells those who watch.
  void StopServing();

 private:
  void Answer(GenericCall& call, const std::string& service, bool is_watch);
  void AddWatcher(GenericCall& call);

  std::mutex mutex_;
  std::atomic<bool> is_serving_ = true;
  std::vector<std::weak_ptr<GenericCall>> watchers_;  // Each was last told SERVING.
};

}  // namespace pegbox::rpc

// gRPC's standard health service, grpc.health.v1.Health.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/grpc/event_loop.h"

namespace pegbox::rpc {

// Reports the health of the whole server (the service name "") and of SolverService. gRPC's
// built-in version would bypass the server's limits on uploads and on decompression. Thread-safe.
class HealthService {
 public:
  // Returns false, and does nothing, if the call is to another service.
  bool Handle(const std::shared_ptr<GenericCall>& call);

  // Changes permanently from SERVING to NOT_SERVING, and notifies the open Watch calls.
  void StopServing();

 private:
  void Answer(GenericCall& call, const std::string& service, bool is_watch);
  void AddWatcher(GenericCall& call);

  std::mutex mutex_;
  std::atomic<bool> is_serving_ = true;
  std::vector<std::weak_ptr<GenericCall>> watchers_;  // Each was last told SERVING.
};

}  // namespace pegbox::rpc

// gRPC's standard health service, grpc.health.v1.Health.
#pragma once

#include <stop_token>

#include "server/grpc/event_loop.h"

namespace pegbox::rpc {

// It speaks for the server as a whole, named "", and for SolverService. gRPC's own version would
// read its requests outside the server's limits on uploads and on inflating. Thread-safe.
class HealthService final : public RawService {
 public:
  HealthService();

  // Turns from SERVING to NOT_SERVING, for good, and tells those who watch.
  void StopServing() { stopped_.request_stop(); }

 private:
  std::stop_source stopped_;
};

}  // namespace pegbox::rpc

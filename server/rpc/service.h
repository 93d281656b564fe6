// SolverService on gRPC's callback API.
#pragma once

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>

#include <atomic>

#include "engine/engine.h"
#include "rpc/observer.h"

namespace pegbox::rpc {

// It takes requests as bytes, so that it can say why one cannot be parsed, and can parse a large
// one off gRPC's threads.
class Service final : public grpc::Service {
 public:
  Service(engine::Engine& engine, Observer observer);

  // From now on new calls get UNAVAILABLE.
  void Close() { closed_ = true; }

 private:
  struct Call;
  class QueuedCall;

  grpc::ServerUnaryReactor* Handle(const Call& call);
  grpc::ServerUnaryReactor* AnswerOrQueue(const Call& call);
  void Finish(const Call& call, const grpc::Status& status,
              grpc::ServerUnaryReactor& reactor) const;

  engine::Engine& engine_;
  const Observer observer_;
  std::atomic<bool> closed_ = false;
};

}  // namespace pegbox::rpc

#include "server/grpc/local.h"

#include "server/engine/machine.h"
#include "server/grpc/server.h"

namespace pegbox::rpc {
namespace {

engine::Options LocalOptions() {
  const engine::ContainerLimits limits = engine::ReadContainerLimits();
  return {.threads = engine::DefaultThreads(limits),
          .memory_bytes = engine::DefaultMemory(limits),
          .max_solve_time = kForever,
          .lower_priority = false};
}

}  // namespace

LocalServer::LocalServer()
    : engine_(std::make_unique<engine::Engine>(LocalOptions())),
      server_(std::make_unique<Server>(*engine_, ServerOptions())) {}

LocalServer::~LocalServer() = default;

std::shared_ptr<grpc::Channel> LocalServer::Connect() const { return server_->Connect(); }

}  // namespace pegbox::rpc

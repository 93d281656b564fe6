#include "server/grpc/local.h"

#include "server/engine/machine.h"
#include "server/grpc/server.h"

namespace pegbox::rpc {
namespace {

engine::Options EngineOptionsOf(const LocalOptions& options) {
  return {.threads = static_cast<int>(options.Threads()),
          .memory_bytes = options.Memory(),
          .max_solve_time = kForever,
          .lower_priority = false,
          .tables_folder = options.tables,
          .books_folder = options.no_books ? std::nullopt : engine::FindShippedFolder("books"),
          .networks_folder = engine::FindShippedFolder("networks"),
          .own_networks_folder = options.networks,
          .proofs_file = options.proofs};
}

}  // namespace

int64_t LocalOptions::Threads() const {
  return threads ? *threads : engine::DefaultThreads(engine::ReadContainerLimits());
}

size_t LocalOptions::Memory() const {
  return memory_bytes ? *memory_bytes : engine::FairShareOfMemory(engine::ReadContainerLimits());
}

LocalServer::LocalServer(const LocalOptions& options)
    : engine_(std::make_unique<engine::Engine>(EngineOptionsOf(options))),
      server_(std::make_unique<Server>(*engine_, ServerOptions())) {}

LocalServer::~LocalServer() = default;

std::shared_ptr<grpc::Channel> LocalServer::Connect() const { return server_->Connect(); }

}  // namespace pegbox::rpc

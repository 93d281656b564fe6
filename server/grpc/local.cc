#include "server/grpc/local.h"

#include "server/engine/machine.h"
#include "server/grpc/server.h"

namespace pegbox::rpc {
namespace {

engine::Options LocalOptions(const std::optional<std::string>& tables_folder, bool use_books,
                             int servers) {
  engine::ContainerLimits limits = engine::ReadContainerLimits();
  if (limits.memory_bytes) *limits.memory_bytes /= servers;
  return {.threads = engine::DefaultThreads(limits),
          .memory_bytes = engine::DefaultMemory(limits),
          .max_solve_time = kForever,
          .lower_priority = false,
          .tables_folder = tables_folder,
          .books_folder = use_books ? engine::FindShippedFolder("books") : std::nullopt,
          .networks_folder = engine::FindShippedFolder("networks")};
}

}  // namespace

LocalServer::LocalServer(const std::optional<std::string>& tables_folder, bool use_books,
                         int servers)
    : engine_(std::make_unique<engine::Engine>(LocalOptions(tables_folder, use_books, servers))),
      server_(std::make_unique<Server>(*engine_, ServerOptions())) {}

LocalServer::~LocalServer() = default;

std::shared_ptr<grpc::Channel> LocalServer::Connect() const { return server_->Connect(); }

}  // namespace pegbox::rpc

// The service inside the caller's own process.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace grpc {
class Channel;
}  // namespace grpc

namespace pegbox::engine {
class Engine;
}  // namespace pegbox::engine

namespace pegbox::rpc {

class Server;

// Validates and answers exactly as pegbox-server does, but opens no port, warms nothing, and leaves
// the longest solve to each call's deadline. A table is built by the first call that needs it.
class LocalServer {
 public:
  // As pegbox-server takes --tables and --no-books. Throws an Error for a file that it cannot use.
  // In a small container, this many `servers` share the memory.
  explicit LocalServer(const std::optional<std::string>& tables_folder = {}, bool use_books = true,
                       int servers = 1);
  // Calls that are still in flight end with UNAVAILABLE.
  ~LocalServer();

  // Also serves grpc.health.v1.Health.
  std::shared_ptr<grpc::Channel> Connect() const;

 private:
  std::unique_ptr<engine::Engine> engine_;
  std::unique_ptr<Server> server_;
};

}  // namespace pegbox::rpc

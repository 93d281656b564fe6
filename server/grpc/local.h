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

// An in-process server, as used by `pegbox --local`. It validates and answers exactly as
// pegbox-server does, but opens no port, builds no table in advance, and limits a call only by its
// deadline. A table is built by the first call that needs it.
class LocalServer {
 public:
  // The first two arguments match pegbox-server's --tables and --no-books. `servers` is the number
  // of LocalServers in this process, which divide a container's memory limit between them. Throws
  // an Error for a file that cannot be used.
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

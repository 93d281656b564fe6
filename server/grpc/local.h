// The service inside the caller's own process.
#pragma once

#include <cstddef>
#include <cstdint>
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

// These match the flags of pegbox-server.
struct LocalOptions {
  std::optional<std::string> tables = {};
  bool no_books = false;
  std::optional<std::string> networks = {};
  std::optional<std::string> proofs = {};
  // By default, all the machine's cores and a fair share of its memory, which is taken only as the
  // work needs it.
  std::optional<int64_t> threads = {};
  std::optional<size_t> memory_bytes = {};

  // Those two, with their defaults.
  int64_t Threads() const;
  size_t Memory() const;
};

// An in-process server, as used by `pegbox --local`. It validates and answers exactly as
// pegbox-server does, but opens no port, builds no table in advance, and limits a call only by its
// deadline. A table is built by the first call that needs it.
class LocalServer {
 public:
  // Throws an Error for a file that cannot be used.
  explicit LocalServer(const LocalOptions& options = {});
  // Calls that are still in flight end with UNAVAILABLE.
  ~LocalServer();

  // Also serves grpc.health.v1.Health.
  std::shared_ptr<grpc::Channel> Connect() const;

 private:
  std::unique_ptr<engine::Engine> engine_;
  std::unique_ptr<Server> server_;
};

}  // namespace pegbox::rpc

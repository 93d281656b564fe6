// Accepts TCP connections for gRPC, which would tell neither a connection's age nor its socket.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/base/units.h"

namespace pegbox::rpc {

// Thread-safe, once started.
class Listener {
 public:
  // Takes over a connected socket, and is told which listening socket accepted it.
  using Adopt = std::function<void(int listening, int connected)>;

  // Listens on every address of HOST:PORT that this machine has. As with gRPC, either wildcard
  // means both IPv4 and IPv6. Throws an Error of kUnavailable that gives the reason.
  explicit Listener(const std::string& address);
  ~Listener();

  int port() const { return port_; }

  // Hands each new connection's socket to `adopt`, on a thread of the listener's own.
  void Start(const Adopt& adopt);
  // Refuses new connections from now on.
  void Stop();

  struct Connection {
    std::string host;
    Clock::time_point accepted;
    int socket;  // gRPC owns it, and may have closed it.
  };
  // The connection that gRPC names `peer`, unless a newer one has the same port on another host.
  std::optional<Connection> Find(std::string_view peer) const;

 private:
  void Bind(const std::string& address);
  void Accept(int listening, const Adopt& adopt);

  std::vector<int> sockets_;
  int port_ = 0;
  mutable std::mutex mutex_;
  // Nothing says when a connection ends, so this keeps only the newest for each peer's port number.
  std::unordered_map<int, Connection> by_peer_port_;
  std::vector<std::jthread> threads_;
};

}  // namespace pegbox::rpc

// Accepts TCP connections for the gRPC and HTTP servers.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/base/units.h"

namespace pegbox {

struct Address {
  // Reads HOST:PORT. Throws an Error of kInvalidArgument that shows the form expected.
  static Address Parse(std::string_view text);
  std::string Format() const { return host + ":" + std::to_string(port); }
  bool IsWildcard() const { return host == "0.0.0.0" || host == "[::]"; }

  // An IPv6 address keeps its brackets.
  std::string host;
  int port;
};

// A set of listening sockets with an accept thread. gRPC could listen by itself, but would report
// neither a connection's age nor why a bind failed.
class Listener {
 public:
  struct Accepted {
    int socket;
    int listening_socket;
    std::string peer_host;
    int peer_port;
    Clock::time_point time;
  };
  // Called with each new connection, and takes ownership of its socket.
  using Adopt = std::function<void(const Accepted&)>;

  // Binds every address of the host that this machine has. As with gRPC, either wildcard means both
  // IPv4 and IPv6. This and Start() throw an Error of kUnavailable that gives the reason.
  explicit Listener(const Address& address);
  ~Listener();

  int port() const;
  // Whether only this machine can connect.
  bool is_on_loopback() const;

  // Hands each new connection's socket to `adopt`, on a thread of the listener's own.
  void Start(Adopt adopt);
  // Refuses new connections from now on.
  void Stop();

 private:
  struct Sockets;
  std::unique_ptr<Sockets> sockets_;
};

}  // namespace pegbox

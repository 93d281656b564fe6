// Accepts TCP connections, for either transport.
#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "server/base/units.h"

namespace pegbox {

class Listener {
 public:
  struct Accepted {
    int socket;
    int listening_socket;
    std::string peer_host;
    int peer_port;
    Clock::time_point time;
  };
  // Takes over the socket.
  using Adopt = std::function<void(const Accepted&)>;

  // Listens on every address of HOST:PORT that this machine has. As with gRPC, either wildcard
  // means both IPv4 and IPv6. Throws an Error of kUnavailable that gives the reason.
  explicit Listener(const std::string& address);
  ~Listener();

  int port() const { return port_; }
  // Whether only this machine can connect.
  bool is_on_loopback() const { return is_on_loopback_; }

  // Hands each new connection's socket to `adopt`, on a thread of the listener's own.
  void Start(const Adopt& adopt);
  // Refuses new connections from now on.
  void Stop();

 private:
  void Bind(const std::string& address);
  static void Accept(int listening, const Adopt& adopt);

  std::vector<int> sockets_;
  int port_ = 0;
  bool is_on_loopback_ = true;
  std::vector<std::jthread> threads_;
};

}  // namespace pegbox

// Maps gRPC's peer names to accepted connections, since gRPC exposes neither a connection's age nor
// its socket.
#pragma once

#include <mutex>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "server/base/listener.h"

namespace pegbox::rpc {

// Thread-safe.
class Connections {
 public:
  void Add(const Listener::Accepted& connection);

  // The connection that gRPC names `peer`, unless a newer one has the same port on another host.
  // gRPC owns its socket, and may have closed it.
  std::optional<Listener::Accepted> Find(std::string_view peer) const;

 private:
  mutable std::mutex mutex_;
  // Nothing says when a connection ends, so this keeps only the newest for each peer's port number.
  std::unordered_map<int, Listener::Accepted> by_peer_port_;
};

}  // namespace pegbox::rpc

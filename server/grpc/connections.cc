#include "server/grpc/connections.h"

#include <charconv>

namespace pegbox::rpc {

void Connections::Add(const Listener::Accepted& connection) {
  const std::lock_guard lock(mutex_);
  by_peer_port_[connection.peer_port] = connection;
}

// A peer is such as "ipv4:10.0.0.1:40000" or "ipv6:%5B::1%5D:40000".
std::optional<Listener::Accepted> Connections::Find(std::string_view peer) const {
  const size_t colon = peer.rfind(':');
  int port = 0;
  std::from_chars(peer.data() + colon + 1, peer.data() + peer.size(), port);
  const std::lock_guard lock(mutex_);
  const auto found = by_peer_port_.find(port);
  if (found == by_peer_port_.end()) return std::nullopt;
  std::string_view host = peer.substr(0, colon).substr(std::string_view("ipv4:").size());
  if (host.starts_with("%5B")) host = host.substr(3, host.size() - 6);
  return host == found->second.peer_host ? std::optional(found->second) : std::nullopt;
}

}  // namespace pegbox::rpc

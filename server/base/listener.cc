#include "server/base/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <memory>
#include <set>
#include <system_error>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {
namespace {

void SetOption(int socket, int level, int name, int value) {
  setsockopt(socket, level, name, &value, sizeof value);
}

// The port is at the same place in the addresses of IPv4 and IPv6.
in_port_t& PortOf(sockaddr* address) { return reinterpret_cast<sockaddr_in*>(address)->sin_port; }

// As gRPC writes it: an IPv4 address is plain also where it reached an IPv6 socket.
std::string HostOf(const sockaddr* address, socklen_t size) {
  constexpr std::string_view kMapped = "::ffff:";
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  const std::string_view host = text.data();
  return std::string(host.substr(host.starts_with(kMapped) ? kMapped.size() : 0));
}

// The list without its repeats, and with IPv6 first.
std::vector<addrinfo*> DistinctAddresses(addrinfo* first) {
  std::vector<addrinfo*> addresses;
  std::set<std::string> hosts;
  for (addrinfo* each = first; each != nullptr; each = each->ai_next) {
    if (!hosts.insert(HostOf(each->ai_addr, each->ai_addrlen)).second) continue;
    addresses.insert(each->ai_family == AF_INET6 ? addresses.begin() : addresses.end(), each);
  }
  return addresses;
}

// The listening socket, or -1 with errno set. A port of 0 in `address` becomes the one chosen.
int ListenOn(addrinfo& address) {
  const int listening = socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listening < 0) return -1;
  SetOption(listening, SOL_SOCKET, SO_REUSEADDR, 1);
  SetOption(listening, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (bind(listening, address.ai_addr, address.ai_addrlen) == 0 &&
      listen(listening, INT_MAX) == 0 &&
      getsockname(listening, address.ai_addr, &address.ai_addrlen) == 0) {
    return listening;
  }
  const int error = errno;
  close(listening);
  errno = error;
  return -1;
}

}  // namespace

Listener::Listener(const std::string& address) {
  try {
    Bind(address);
  } catch (const Error& error) {
    Stop();
    throw error.At("cannot listen on " + Quote(address));
  }
}

Listener::~Listener() { Stop(); }

void Listener::Bind(const std::string& address) {
  const size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  // Without a name there is an address for each family. That of IPv6 takes IPv4's calls too.
  const bool is_wildcard = host == "0.0.0.0" || host == "::";
  addrinfo hints{};
  hints.ai_flags = AI_PASSIVE;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  const int failure =
      getaddrinfo(is_wildcard ? nullptr : host.c_str(), &address[colon + 1], &hints, &first);
  if (failure != 0) throw Error(ErrorCode::kUnavailable, gai_strerror(failure));
  const std::shared_ptr<addrinfo> owner(first, freeaddrinfo);

  int error = 0;
  for (addrinfo* const each : DistinctAddresses(first)) {
    if (port_ != 0) PortOf(each->ai_addr) = htons(static_cast<uint16_t>(port_));
    const int listening = ListenOn(*each);
    error = listening < 0 ? errno : 0;
    if (error == EADDRINUSE) break;
    if (listening < 0) continue;
    sockets_.push_back(listening);
    port_ = ntohs(PortOf(each->ai_addr));
    const std::string bound = HostOf(each->ai_addr, each->ai_addrlen);
    is_on_loopback_ = is_on_loopback_ && (bound.starts_with("127.") || bound == "::1");
    if (is_wildcard) break;
  }
  // A name may have an address that this machine lacks, but none of them may be another server's.
  if (sockets_.empty() || error == EADDRINUSE) {
    throw Error(ErrorCode::kUnavailable, std::generic_category().message(error));
  }
}

void Listener::Start(const Adopt& adopt) {
  for (const int listening : sockets_) {
    threads_.emplace_back([listening, adopt](const std::stop_token& stop) {
      while (!stop.stop_requested()) Accept(listening, adopt);
    });
  }
}

void Listener::Stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
  // This ends a thread's wait in accept4().
  for (const int listening : sockets_) shutdown(listening, SHUT_RDWR);
  threads_.clear();
  for (const int listening : std::exchange(sockets_, {})) close(listening);
}

void Listener::Accept(int listening, const Adopt& adopt) {
  sockaddr_storage storage{};
  auto* const peer = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  const int connection = accept4(listening, peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (connection < 0) {
    // Most causes, such as a lack of file descriptors, pass with time.
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return;
  }
  SetOption(connection, IPPROTO_TCP, TCP_NODELAY, 1);
  adopt({connection, listening, HostOf(peer, size), ntohs(PortOf(peer)), Clock::now()});
}

}  // namespace pegbox

#include "server/base/listener.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <charconv>
#include <list>
#include <set>
#include <thread>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {

namespace ip = boost::asio::ip;
using boost::system::error_code;

Address Address::Parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  const std::string_view host = text.substr(0, colon);
  const std::string_view digits = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (error != std::errc() || end != digits.end() || host.empty() ||
      (host.find(':') != std::string_view::npos && !is_bracketed)) {
    throw InvalidArgument("{} is not HOST:PORT, such as 127.0.0.1:50051, 0.0.0.0:0 or [::]:50051",
                          Quote(text));
  }
  return {std::string(host), port};
}

struct Listener::Sockets {
  void Check(error_code error) const {
    if (!error) return;
    throw Error(ErrorCode::kUnavailable,
                fmt::format("cannot listen on {}: {}", Quote(address.Format()), error.message()));
  }

  std::set<ip::address, std::greater<>> Resolve() {
    if (address.IsWildcard()) return {ip::address_v6::any(), ip::address_v4::any()};
    const std::string& host = address.host;
    std::set<ip::address, std::greater<>> all;  // IPv6 first.
    error_code error;
    for (const auto& entry : ip::tcp::resolver(loop).resolve(
             host.starts_with('[') ? host.substr(1, host.size() - 2) : host, "0",
             ip::resolver_base::numeric_service, error)) {
      all.insert(entry.endpoint().address());
    }
    Check(error);
    return all;
  }

  error_code Bind(const ip::address& host) {
    const ip::tcp::endpoint endpoint(host, static_cast<uint16_t>(port));
    ip::tcp::acceptor acceptor(loop);
    error_code error;
    acceptor.open(endpoint.protocol(), error);
    if (error) return error;
    acceptor.set_option(ip::tcp::acceptor::reuse_address(true));
    if (host.is_v6()) acceptor.set_option(ip::v6_only(false));
    acceptor.bind(endpoint, error);
    if (error) return error;
    port = acceptor.local_endpoint().port();
    is_on_loopback = is_on_loopback && host.is_loopback();
    acceptors.push_back(std::move(acceptor));
    return {};
  }

  void Accept(ip::tcp::acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](error_code error, ip::tcp::socket socket) {
      // Most causes, such as a lack of file descriptors, pass with time.
      if (error) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      const ip::tcp::endpoint peer = socket.remote_endpoint(error);
      if (!error) socket.set_option(ip::tcp::no_delay(true), error);
      if (!error) socket.native_non_blocking(true, error);
      if (!error) {
        // As gRPC writes it: an IPv4 address is plain also where it reached an IPv6 socket.
        ip::address host = peer.address();
        if (host.is_v6() && host.to_v6().is_v4_mapped())
          host = make_address_v4(ip::v4_mapped, host.to_v6());
        adopt({socket.release(), acceptor.native_handle(), host.to_string(), peer.port(),
               Clock::now()});
      }
      Accept(acceptor);
    });
  }

  Address address;
  int port = address.port;
  bool is_on_loopback = true;
  Adopt adopt = nullptr;
  boost::asio::io_context loop{1};
  std::list<ip::tcp::acceptor> acceptors = {};
  std::jthread thread = {};
};

Listener::Listener(const Address& address) : sockets_(new Sockets{address}) {
  error_code error;
  for (const ip::address& host : sockets_->Resolve()) {
    error = sockets_->Bind(host);
    // A name may have an address that this machine lacks, but none of them may be another server's.
    if (error == boost::asio::error::address_in_use) sockets_->Check(error);
    if (!error && address.IsWildcard()) break;  // IPv6's takes IPv4's calls too.
  }
  if (sockets_->acceptors.empty()) sockets_->Check(error);
}

Listener::~Listener() { Stop(); }

int Listener::port() const { return sockets_->port; }

bool Listener::is_on_loopback() const { return sockets_->is_on_loopback; }

void Listener::Start(Adopt adopt) {
  sockets_->adopt = std::move(adopt);
  for (ip::tcp::acceptor& acceptor : sockets_->acceptors) {
    error_code error;
    acceptor.listen(std::numeric_limits<int>::max(), error);
    sockets_->Check(error);
    sockets_->Accept(acceptor);
  }
  sockets_->thread = std::jthread([this] { sockets_->loop.run(); });
}

void Listener::Stop() {
  sockets_->loop.stop();
  sockets_->thread = {};
  sockets_->acceptors.clear();
}

}  // namespace pegbox

#include "server/app/address.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <memory>
#include <system_error>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::app {
namespace {

bool IsBracketed(std::string_view host) { return host.starts_with('[') && host.ends_with(']'); }

// Returns errno, or 0.
int TryBind(const addrinfo& address) {
  const int probe = socket(address.ai_family, SOCK_STREAM, 0);
  if (probe < 0) return errno;
  const int on = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  const int error = bind(probe, address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
  close(probe);
  return error;
}

}  // namespace

Address Address::Parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  const std::string_view host = text.substr(0, colon);
  const std::string_view digits = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (error != std::errc() || end != digits.data() + digits.size() || host.empty() ||
      (host.find(':') != std::string_view::npos && !IsBracketed(host))) {
    throw InvalidArgument("{} is not HOST:PORT, such as 127.0.0.1:50051, 0.0.0.0:0 or [::]:50051",
                          Quote(text));
  }
  return {std::string(host), port};
}

void CheckCanListen(const Address& address) {
  const auto refusal = [&](const std::string& reason) {
    return Error(ErrorCode::kUnavailable,
                 fmt::format("cannot listen on {}: {}", Quote(address.Format()), reason));
  };
  const std::string& host = address.host;
  const std::string name = IsBracketed(host) ? host.substr(1, host.size() - 2) : host;
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  const int failure =
      getaddrinfo(name.c_str(), std::to_string(address.port).c_str(), &hints, &first);
  if (failure != 0) throw refusal(gai_strerror(failure));
  const std::shared_ptr<addrinfo> owner(first, freeaddrinfo);

  // A name may have an address that this machine lacks, but none of them may be another server's.
  int error = 0;
  bool bound = false;
  for (const addrinfo* each = first; each != nullptr && error != EADDRINUSE; each = each->ai_next) {
    error = TryBind(*each);
    bound = bound || error == 0;
  }
  if (!bound || error == EADDRINUSE) throw refusal(std::generic_category().message(error));
}

void CheckApart(const Address& one, const Address& other) {
  if (one.port == 0 || one.port != other.port) return;
  if (one.host != other.host && !one.IsWildcard() && !other.IsWildcard()) return;
  throw Error(ErrorCode::kUnavailable,
              fmt::format("cannot listen on {}: another flag has that port", Quote(one.Format())));
}

}  // namespace pegbox::app

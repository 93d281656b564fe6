#include "server/http/origin_policy.h"

#include <arpa/inet.h>

#include <algorithm>
#include <optional>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/scanner.h"

namespace pegbox::http {
namespace {

using text::HasOnly;
using text::Lower;

bool IsIpv4(const std::string& name) {
  in_addr address{};
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

bool IsIpv6(const std::string& name) {
  in6_addr address{};
  return name.starts_with('[') && name.ends_with(']') &&
         inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
}

// The name in NAME or NAME:PORT, in lower case and without a final dot. Nothing if it is neither.
std::optional<std::string> NameOf(std::string_view host) {
  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && HasOnly(host.substr(colon + 1), "0123456789")) {
    host = host.substr(0, colon);
  }
  if (host.ends_with('.')) host.remove_suffix(1);
  const std::string name = Lower(host);
  const bool is_name = !name.empty() && HasOnly(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
  return is_name || IsIpv6(name) ? std::optional(name) : std::nullopt;
}

// RFC 6761 keeps every name under "localhost" for loopback.
bool IsLoopback(const std::string& name) {
  return name == "localhost" || name.ends_with(".localhost") || name == "[::1]" ||
         (name.starts_with("127.") && IsIpv4(name));
}

bool Contains(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

std::string ParseOrigin(std::string_view text) {
  std::string origin = Lower(text);
  if (origin == "*") return origin;
  if (origin.ends_with('/')) origin.pop_back();
  const size_t scheme_end = origin.find("://");
  if (scheme_end == 0 || scheme_end == std::string::npos ||
      !NameOf(origin.substr(scheme_end + 3))) {
    throw InvalidArgument(
        "{} is not an origin, such as https://example.com or http://localhost:3000", Quote(text));
  }
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.resize(origin.rfind(':'));
  }
  return origin;
}

std::string ParseHostName(std::string_view text) {
  if (const std::optional<std::string> name = NameOf(text)) return *name;
  throw InvalidArgument("{} is not a host's name, such as pegbox.example.com", Quote(text));
}

bool OriginPolicy::AllowsHost(std::string_view host) const {
  if (!on_loopback && host_names.empty()) return true;
  const std::optional<std::string> name = NameOf(host);
  if (!name) return false;
  if (IsLoopback(*name) || Contains(host_names, *name)) return true;
  // Health probes call a server by its IP address, which DNS rebinding cannot put in a Host header.
  return !on_loopback && (IsIpv4(*name) || IsIpv6(*name));
}

// A server without TLS may stand behind a proxy that has it.
bool OriginPolicy::IsSameOrigin(std::string_view origin, std::string_view host) const {
  const std::string own = Lower(host);
  return origin == "https://" + own || (!uses_tls && origin == "http://" + own);
}

bool OriginPolicy::AllowsOrigin(std::string_view origin) const {
  return Contains(origins, origin) || Contains(origins, "*");
}

}  // namespace pegbox::http

// Checks the Origin and Host headers (CORS, and a defence against DNS rebinding), so that other
// websites cannot use the server through a visitor's browser.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pegbox::http {

// These two validate a flag's value, and normalize it to what a browser would send. They throw an
// Error of kInvalidArgument that shows the form expected.

// Parses an origin such as "https://example.com:8443", or "*" for any origin.
std::string ParseOrigin(std::string_view text);
// Parses a host name such as "example.com". A port is dropped.
std::string ParseHostName(std::string_view text);

struct OriginPolicy {
  std::vector<std::string> origins = {};
  std::vector<std::string> host_names = {};
  bool on_loopback = true;
  bool uses_tls = false;

  // Whether to accept a request with this Host header. In DNS rebinding, a website points its own
  // name at this machine, so that a browser takes it for the server's origin. Only the Host header
  // reveals that.
  bool AllowsHost(std::string_view host) const;

  // Whether a page from `origin` was served by the server that it is calling.
  bool IsSameOrigin(std::string_view origin, std::string_view host) const;
  // Whether --cors-origin allows pages from `origin`.
  bool AllowsOrigin(std::string_view origin) const;
};

}  // namespace pegbox::http

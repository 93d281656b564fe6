// Keeps other sites' pages from using the server through a visitor's browser.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pegbox::http {

// These two check a flag's value, and give it as a browser would send it. They throw an Error of
// kInvalidArgument that shows the form expected.

// Such as "https://example.com:8443", or "*" for every site.
std::string ParseOrigin(std::string_view text);
// Such as "example.com". A port is dropped.
std::string ParseHostName(std::string_view text);

struct OriginPolicy {
  std::vector<std::string> origins = {};
  std::vector<std::string> host_names = {};
  bool on_loopback = true;
  bool uses_tls = false;

  // Takes a Host header. A site that points its own name at this machine is, to a browser, of the
  // same origin as the server, and only that name gives it away.
  bool AnswersTo(std::string_view host) const;

  // Whether a page from `origin` was served by the server that it is calling.
  bool IsOwn(std::string_view origin, std::string_view host) const;
  // Whether the operator has let that origin's pages in.
  bool Invites(std::string_view origin) const;
};

}  // namespace pegbox::http

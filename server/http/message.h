// An HTTP request's head and a response, in no library's terms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pegbox::http {

// Only the headers that the server reads are kept. One that is repeated has its values joined with
// commas.
struct RequestHead {
  std::string method;
  // Without its query.
  std::string path;
  std::optional<std::string> host;
  std::optional<std::string> origin;
  std::optional<std::string> content_type;
  std::optional<std::string> content_encoding;
  std::optional<std::string> transfer_encoding;
  std::optional<std::string> expect;
  std::optional<std::string> if_none_match;
  std::optional<std::string> connect_protocol_version;
  std::optional<std::string> connect_timeout_ms;
  std::optional<std::string> access_control_request_headers;
};

struct Response {
  int status = 200;
  // Each name is a literal.
  std::vector<std::pair<std::string_view, std::string>> headers = {};
  std::string body = {};
  // Instead of `body`: text that outlives the server, and that many responses can share.
  std::string_view file = {};
};

}  // namespace pegbox::http

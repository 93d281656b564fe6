// An HTTP request's head (its request line and headers) and a response, as plain structs that
// depend on no HTTP library.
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
  std::optional<std::string> connect_content_encoding;
  std::optional<std::string> access_control_request_headers;
};

struct Response {
  int status = 200;
  // Each header's name must be a string literal, since it is not copied.
  std::vector<std::pair<std::string_view, std::string>> headers = {};
  std::string body = {};
  // A static file's content, sent instead of `body` without being copied. It must outlive the
  // server.
  std::string_view file = {};
};

// One file of the web page. Its text must outlive the server.
struct StaticFile {
  // Such as "app.js". "index.html" is served as "/".
  std::string_view name;
  std::string_view content;
};

}  // namespace pegbox::http

// Makes a user's text safe to show in a status, a log line or a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pegbox {

// `text` in double quotes and in printable ASCII: a quote or a backslash is escaped, and any other
// byte outside that range becomes \n, \r, \t or \xNN. Text past `max_bytes` is cut, and "..."
// follows the closing quote.
std::string Quote(std::string_view text, size_t max_bytes = 60);

}  // namespace pegbox

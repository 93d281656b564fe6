// Makes a user's text safe to show in a status, a log line or a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pegbox {

// `text` in double quotes, as valid UTF-8. Printable characters (see IsPrintable) stay as they are,
// except that a quote or a backslash is escaped. Every byte of anything else becomes \n, \r, \t or
// \xNN. Characters that end past `max_bytes` are cut, and "..." follows the closing quote.
std::string Quote(std::string_view text, size_t max_bytes = 60);

// The same, with room for a long path.
inline std::string QuotePath(std::string_view path) { return Quote(path, 300); }

// Whether every character is printable, so that the text is safe to show without Quote().
bool IsPrintable(std::string_view text);

// Returns a path or a server's message unchanged if it is printable and not very long, and
// otherwise quotes it, so that no escape sequence reaches a terminal.
std::string Printable(std::string_view text);

}  // namespace pegbox

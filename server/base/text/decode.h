// Turns a file's bytes into text.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::text {

// `bytes` are UTF-8, or UTF-16 with a byte-order mark. The result is UTF-8 with no mark, in which
// every line end (CRLF, CR or LF) is "\n", so that lines keep their numbers. Nothing else changes.
//
// Bytes that are not UTF-8 pass unchecked, so that a title or a comment may be in any 8-bit
// encoding. Throws an Error of kInvalidArgument for what is not text.
std::string Decode(std::string bytes);

bool IsUtf8(std::string_view text);

// `text` with U+FFFD in place of whatever is not UTF-8.
std::string ToValidUtf8(std::string_view text);

}  // namespace pegbox::text

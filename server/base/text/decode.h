// Turns a file's bytes into text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pegbox::text {

// The kinds of line end. kCrCrLf results from converting to CRLF twice, and counts as one line end.
enum class LineEnd : uint8_t { kLf, kCrLf, kCrCrLf, kCr };

std::string_view Bytes(LineEnd line_end);

// `bytes` are UTF-8, or UTF-16 with a byte-order mark. The result is UTF-8 with no mark, in which
// every line end (CRLF, CR or LF) is "\n", so that lines keep their numbers. Nothing else changes.
//
// Bytes that are not UTF-8 pass unchecked, so that a title or a comment may be in any 8-bit
// encoding. Throws an Error of kInvalidArgument for what is not text.
//
// `line_ends` gets how each line ended, unless they all end in LF.
std::string Decode(std::string bytes, std::vector<LineEnd>* line_ends = nullptr);

bool IsUtf8(std::string_view text);

// `text` with U+FFFD in place of whatever is not UTF-8.
std::string ToValidUtf8(std::string_view text);

}  // namespace pegbox::text

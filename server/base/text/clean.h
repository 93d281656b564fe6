// Turns a file as people save it into the text that they meant.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::text {

// `bytes` are UTF-8, or UTF-16 with a byte-order mark. In the result:
//
//   - every line end (CRLF, CR or LF) is "\n", so lines keep their numbers;
//   - byte-order marks and zero-width spaces are gone;
//   - no-break, typographic and full-width spaces are " ", and tabs stay;
//   - minus signs and en dashes are "-", and full-width letters, digits and signs are ASCII.
//
// Other bytes pass unchecked, so that a title or a comment may be in any 8-bit encoding. Throws an
// Error of kInvalidArgument for what is not text.
std::string Clean(std::string bytes);

bool IsUtf8(std::string_view text);

}  // namespace pegbox::text

#include "server/base/text/clean.h"

#include <iconv.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "server/base/error.h"

namespace pegbox::text {
namespace {

// Stops at the first bytes that are not in `encoding`, and leaves them in `bytes`.
std::string ToUtf8(const char* encoding, std::string_view& bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    throw InvalidArgument("this system cannot read {}", encoding);
  }
  std::string utf8(bytes.size() * 3 / 2, '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv does not write there.
  char* out = utf8.data();
  size_t in_left = bytes.size();
  size_t out_left = utf8.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  bytes = {in, in_left};
  utf8.resize(utf8.size() - out_left);
  return utf8;
}

std::string FromUtf16(std::string_view bytes) {
  std::string_view rest = bytes;
  std::string utf8 = ToUtf8("UTF-16", rest);
  if (!rest.empty()) {
    throw InvalidArgument("it starts as UTF-16, but is damaged at byte {}",
                          bytes.size() - rest.size());
  }
  return utf8;
}

// A range of characters, in UTF-8, and the ASCII that they stand for; '\0' is nothing.
struct LookAlike {
  std::string_view first;
  std::string_view last;
  char ascii;
  bool counts_up = false;
};

constexpr std::array<LookAlike, 11> kLookAlikes = {{
    {"\u00a0", "\u00a0", ' '},
    {"\u2000", "\u200a", ' '},
    {"\u200b", "\u200b", '\0'},
    {"\u2010", "\u2013", '-'},
    {"\u202f", "\u202f", ' '},
    {"\u205f", "\u205f", ' '},
    {"\u2212", "\u2212", '-'},
    {"\u3000", "\u3000", ' '},
    {"\ufeff", "\ufeff", '\0'},
    {"\uff01", "\uff3f", '!', true},
    {"\uff40", "\uff5e", '`', true},
}};

struct Character {
  char meaning;
  size_t bytes;
};

Character FirstCharacter(std::string_view text) {
  // A CRLF that was converted to CRLF once more is still one line end.
  if (text.starts_with("\r\r\n")) return {'\n', 3};
  if (text[0] == '\r') return {'\n', text.starts_with("\r\n") ? size_t{2} : size_t{1}};
  if (static_cast<unsigned char>(text[0]) < 0x80) return {text[0], 1};
  for (const LookAlike& range : kLookAlikes) {
    const std::string_view start = text.substr(0, range.first.size());
    if (start < range.first || start > range.last) continue;
    const int step = range.counts_up ? start.back() - range.first.back() : 0;
    return {static_cast<char>(range.ascii + step), start.size()};
  }
  return {text[0], 1};
}

}  // namespace

std::string Clean(std::string bytes) {
  std::string text = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")
                         ? FromUtf16(bytes)
                         : std::move(bytes);
  if (text.find('\0') != std::string::npos) {
    throw InvalidArgument(
        "it holds NUL bytes, so it is not text, or is UTF-16 with no byte-order mark; save it as "
        "UTF-8");
  }
  // No character grows, so the text is rewritten in place.
  char* out = text.data();
  for (std::string_view rest = text; !rest.empty();) {
    const Character next = FirstCharacter(rest);
    rest.remove_prefix(next.bytes);
    if (next.meaning != '\0') *out++ = next.meaning;
  }
  text.resize(out - text.data());
  return text;
}

bool IsUtf8(std::string_view text) {
  ToUtf8("UTF-8", text);
  return text.empty();
}

}  // namespace pegbox::text

#include "server/base/text/decode.h"

#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "server/base/error.h"

namespace pegbox::text {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";
constexpr UChar32 kReplacementCharacter = 0xfffd;

// ICU counts in 32 bits, which is enough for a file of kMaxFileBytes in any encoding.
int32_t Length(const auto& text) { return static_cast<int32_t>(text.size()); }

// Stops at a NUL, and fails at half of a surrogate pair. Either way, it returns what came before.
std::string ToUtf8(std::u16string_view units, UErrorCode& status) {
  std::string utf8(units.size() * 3, '\0');
  u_strToUTF8(utf8.data(), Length(utf8), nullptr, units.data(), Length(units), &status);
  utf8.resize(std::min(utf8.find('\0'), utf8.size()));
  return utf8;
}

Error NotText() {
  return InvalidArgument(
      "it holds NUL bytes, so it is not text, or is UTF-16 with no byte-order mark; save it as "
      "UTF-8");
}

std::string FromUtf16(std::string_view bytes) {
  const size_t high = bytes.starts_with(kBigEndianMark) ? 0 : 1;
  std::u16string units(bytes.size() / 2, u'\0');
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<uint8_t>(bytes[2 * i + high]) << 8 |
                                     static_cast<uint8_t>(bytes[2 * i + 1 - high]));
  }
  if (units.find(u'\0') != std::u16string::npos) throw NotText();
  UErrorCode status = U_ZERO_ERROR;
  std::string utf8 = ToUtf8(units, status);
  if (U_FAILURE(status) || bytes.size() % 2 != 0) {
    throw InvalidArgument("it starts as UTF-16, but is damaged in line {}",
                          std::ranges::count(utf8, '\n') + 1);
  }
  return utf8;
}

LineEnd LineEndAt(std::string_view rest) {
  for (const LineEnd line_end : {LineEnd::kLf, LineEnd::kCrLf, LineEnd::kCrCrLf}) {
    if (rest.starts_with(Bytes(line_end))) return line_end;
  }
  return LineEnd::kCr;
}

void UnifyLineEnds(std::string& text, std::vector<LineEnd>* line_ends) {
  if (text.find('\r') == std::string::npos) return;
  char* out = text.data();
  for (std::string_view rest = text; !rest.empty(); ++out) {
    if (rest[0] == '\r' || rest[0] == '\n') {
      const LineEnd line_end = LineEndAt(rest);
      if (line_ends != nullptr) line_ends->push_back(line_end);
      *out = '\n';
      rest.remove_prefix(Bytes(line_end).size());
    } else {
      *out = rest[0];
      rest.remove_prefix(1);
    }
  }
  text.resize(out - text.data());
}

}  // namespace

std::string_view Bytes(LineEnd line_end) {
  static constexpr std::array<std::string_view, 4> kBytes = {"\n", "\r\n", "\r\r\n", "\r"};
  return kBytes[static_cast<size_t>(line_end)];
}

std::string Decode(std::string bytes, std::vector<LineEnd>* line_ends) {
  std::string text = bytes.starts_with(kLittleEndianMark) || bytes.starts_with(kBigEndianMark)
                         ? FromUtf16(bytes)
                         : std::move(bytes);
  if (text.find('\0') != std::string::npos) throw NotText();
  if (text.starts_with(kUtf8Mark)) text.erase(0, kUtf8Mark.size());
  UnifyLineEnds(text, line_ends);
  return text;
}

bool IsUtf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), Length(text), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string ToValidUtf8(std::string_view text) {
  std::u16string units(text.size(), u'\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(units.data(), Length(units), &length, text.data(), Length(text),
                       kReplacementCharacter, nullptr, &status);
  units.resize(length);
  return ToUtf8(units, status);
}

}  // namespace pegbox::text

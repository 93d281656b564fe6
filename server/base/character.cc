#include "server/base/character.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace pegbox {
namespace {

// The letters, marks and symbols that draw nothing: fillers, variation selectors and the blank
// Braille pattern. ICU's u_hasBinaryProperty() knows most, but would link its 30 MB of data.
constexpr std::array<std::pair<int32_t, int32_t>, 9> kInvisible = {{
    {0x034f, 0x034f},
    {0x115f, 0x1160},
    {0x17b4, 0x17b5},
    {0x180b, 0x180f},
    {0x2800, 0x2800},
    {0x3164, 0x3164},
    {0xfe00, 0xfe0f},
    {0xffa0, 0xffa0},
    {0xe0100, 0xe01ef},
}};

}  // namespace

Character FirstCharacter(std::string_view text) {
  assert(!text.empty());
  const auto available = static_cast<int32_t>(std::min<size_t>(text.size(), U8_MAX_LENGTH));
  const auto* const bytes = reinterpret_cast<const uint8_t*>(text.data());
  int32_t length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, available, code);
  return {code, text.substr(0, length)};
}

bool IsPrintable(const Character& character) {
  const int32_t code = character.code;
  if (code < 0x80) return code >= ' ' && code <= '~';
  return (U_GET_GC_MASK(code) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0 &&
         std::ranges::none_of(kInvisible, [&](const auto& range) {
           return code >= range.first && code <= range.second;
         });
}

}  // namespace pegbox

#include "server/base/text/look_alikes.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "server/base/character.h"

namespace pegbox::text {
namespace {

// A range of characters, and the ASCII that they stand for; '\0' is nothing.
struct LookAlike {
  int32_t first;
  int32_t last;
  char ascii;
  bool counts_up = false;
};

// Unicode's own folding, NFKC, does not fit: it leaves dashes alone, and turns "2²" into "22".
constexpr std::array<LookAlike, 10> kLookAlikes = {{
    {0x00a0, 0x00a0, ' '},
    {0x2000, 0x200a, ' '},
    {0x200b, 0x200b, '\0'},
    {0x2010, 0x2013, '-'},
    {0x202f, 0x202f, ' '},
    {0x205f, 0x205f, ' '},
    {0x2212, 0x2212, '-'},
    {0x3000, 0x3000, ' '},
    {0xfeff, 0xfeff, '\0'},
    {0xff01, 0xff5e, '!', true},
}};

bool IsAsciiByte(char c) { return static_cast<uint8_t>(c) < 0x80; }

void AppendFolded(const Character& character, std::string& folded) {
  for (const LookAlike& range : kLookAlikes) {
    if (character.code < range.first || character.code > range.last) continue;
    const int step = range.counts_up ? character.code - range.first : 0;
    if (range.ascii != '\0') folded += static_cast<char>(range.ascii + step);
    return;
  }
  folded += character.bytes;
}

}  // namespace

std::string FoldLookAlikes(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  while (true) {
    const size_t ascii = std::ranges::find_if_not(text, IsAsciiByte) - text.begin();
    folded += text.substr(0, ascii);
    if (ascii == text.size()) return folded;
    const Character character = FirstCharacter(text.substr(ascii));
    AppendFolded(character, folded);
    text.remove_prefix(ascii + character.bytes.size());
  }
}

bool IsAscii(std::string_view text) {
  // With no early exit, the compiler makes a vector loop of this.
  char all_bits = 0;
  for (const char c : text) all_bits = static_cast<char>(all_bits | c);
  return IsAsciiByte(all_bits);
}

FoldedText::FoldedText(std::string_view text) : view_(text) {
  if (IsAscii(text)) return;
  copy_ = FoldLookAlikes(text);
  view_ = copy_;
}

}  // namespace pegbox::text

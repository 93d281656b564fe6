#include "server/base/quote.h"

#include <fmt/core.h>

#include "server/base/character.h"

namespace pegbox {
namespace {

std::string Escape(char c) {
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  if (c == '\t') return "\\t";
  return fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
}

}  // namespace

std::string Quote(std::string_view text, size_t max_bytes) {
  std::string quoted = "\"";
  for (size_t done = 0; done < text.size();) {
    const Character character = FirstCharacter(text.substr(done));
    done += character.bytes.size();
    if (done > max_bytes) return quoted + "\"...";
    if (character.code == '"' || character.code == '\\') quoted += '\\';
    if (IsPrintable(character)) {
      quoted += character.bytes;
    } else {
      for (const char c : character.bytes) quoted += Escape(c);
    }
  }
  return quoted + '"';
}

bool IsPrintable(std::string_view text) {
  while (!text.empty()) {
    const Character character = FirstCharacter(text);
    if (!IsPrintable(character)) return false;
    text.remove_prefix(character.bytes.size());
  }
  return true;
}

std::string Printable(std::string_view text) {
  constexpr size_t kMaxBytes = 1200;
  return text.size() <= kMaxBytes && IsPrintable(text) ? std::string(text) : Quote(text, kMaxBytes);
}

}  // namespace pegbox

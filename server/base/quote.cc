#include "server/base/quote.h"

#include <fmt/core.h>

namespace pegbox {
namespace {

std::string Escape(char c) {
  if (c == '"' || c == '\\') return {'\\', c};
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  if (c == '\t') return "\\t";
  if (c >= ' ' && c <= '~') return {c};
  return fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
}

}  // namespace

std::string Quote(std::string_view text, size_t max_bytes) {
  std::string quoted = "\"";
  for (const char c : text.substr(0, max_bytes)) quoted += Escape(c);
  quoted += text.size() > max_bytes ? "\"..." : "\"";
  return quoted;
}

}  // namespace pegbox

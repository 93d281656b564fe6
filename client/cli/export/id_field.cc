#include "client/cli/export/id_field.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

// The length in bytes of the control character that `text` starts with, or 0. Tabs and line breaks
// do not count. The second block of controls, U+0080 to U+009F, takes two bytes in UTF-8.
size_t ControlLength(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first == 0xc2) return text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xa0 ? 2 : 0;
  return (first < ' ' && first != '\t' && first != '\n' && first != '\r') || first == 0x7f ? 1 : 0;
}

bool HasControl(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (ControlLength(text) > 0) return true;
  }
  return false;
}

// A spreadsheet may skip blanks before a formula, and may take full-width signs for their ASCII.
bool StartsLikeFormula(std::string_view id) {
  if (id.starts_with('\t') || id.starts_with('\r')) return true;
  id.remove_prefix(std::min(id.find_first_not_of(" \t\r\n"), id.size()));
  // A whole number with a sign is only a number.
  if (id.starts_with('+') || id.starts_with('-')) return !text::HasOnly(id.substr(1), "0123456789");
  for (const std::string_view sign : {"=", "@", "\uff1d", "\uff20", "\uff0b", "\uff0d"}) {
    if (id.starts_with(sign)) return true;
  }
  return false;
}

// Semicolons and tabs separate fields in some regions, and many readers trim a field's spaces.
bool NeedsQuotes(std::string_view field) {
  const auto is_special = [](char c) {
    return c == ',' || c == ';' || c == '\t' || c == '"' || c == '\n' || c == '\r';
  };
  return std::ranges::any_of(field, is_special) || field.starts_with(' ') || field.ends_with(' ');
}

std::string EscapeControls(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const size_t length = ControlLength(text);
    if (length == 0) {
      escaped += text[0];
    } else {
      escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[length - 1]));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return escaped;
}

void AppendQuoted(std::string_view field, std::string& out) {
  const size_t start = out.size();
  const size_t room = 2 * field.size() + 2;  // Enough even if every character is a quote.
  out.resize(start + room);
  out.resize(start + csv_write(&out[start], room, field.data(), field.size()));
}

}  // namespace

void AppendCsvId(std::string_view id, std::string& out) {
  std::string escaped;
  if (HasControl(id)) id = escaped = EscapeControls(id);
  if (StartsLikeFormula(id)) {
    AppendQuoted(fmt::format("'{}", id), out);
  } else if (NeedsQuotes(id)) {
    AppendQuoted(id, out);
  } else {
    out += id;
  }
}

void AppendJsonId(std::string_view id, std::string& out) {
  // JSON lets DEL and the second block of controls stand unescaped, and a terminal would obey them.
  out += nlohmann::json(id).dump(/*indent=*/-1, ' ', /*ensure_ascii=*/HasControl(id));
}

}  // namespace pegbox::client

#include "server/base/text/csv_guard.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "server/base/text/scanner.h"

namespace pegbox::text {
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

constexpr size_t kEscapeLength = 4;

// The control character or backslash that the escape at the start of `text` stands for, if any.
std::optional<std::string> EscapedCharacter(std::string_view text) {
  if (!text.starts_with("\\x") || text.size() < kEscapeLength ||
      !HasOnly(text.substr(2, 2), "0123456789abcdef")) {
    return std::nullopt;
  }
  const int code = std::stoi(std::string(text.substr(2, 2)), nullptr, 16);
  const std::string character =
      fmt::format("{}{}", code < 0x80 ? "" : "\xc2", static_cast<char>(code));
  return code == '\\' || ControlLength(character) > 0 ? std::optional(character) : std::nullopt;
}

// A spreadsheet may skip blanks before a formula, and may take full-width signs for their ASCII.
bool StartsLikeFormula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  // A whole number with a sign is only a number.
  if (text.starts_with('+') || text.starts_with('-')) return !HasOnly(text.substr(1), "0123456789");
  for (const std::string_view sign : {"=", "@", "\uff1d", "\uff20", "\uff0b", "\uff0d"}) {
    if (text.starts_with(sign)) return true;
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
    const size_t length = EscapedCharacter(text) ? 1 : ControlLength(text);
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

void AppendCsvField(std::string_view text, std::string& out) {
  std::string escaped;
  if (HasControl(text) || text.find('\\') != std::string_view::npos)
    text = escaped = EscapeControls(text);
  if (StartsLikeFormula(text)) {
    AppendQuoted(fmt::format("'{}", text), out);
  } else if (NeedsQuotes(text)) {
    AppendQuoted(text, out);
  } else {
    out += text;
  }
}

std::string Unguard(std::string_view field) {
  if (field.starts_with('\'') && StartsLikeFormula(field)) field.remove_prefix(1);
  std::string text;
  while (!field.empty()) {
    const std::optional<std::string> character = EscapedCharacter(field);
    text += character ? *character : field.substr(0, 1);
    field.remove_prefix(character ? kEscapeLength : 1);
  }
  return text;
}

void AppendJsonString(std::string_view text, std::string& out) {
  // JSON lets DEL and the second block of controls stand unescaped, and a terminal would obey them.
  out += nlohmann::json(text).dump(/*indent=*/-1, ' ', /*ensure_ascii=*/HasControl(text));
}

}  // namespace pegbox::text

#include "server/app/config_file.h"

#include <toml++/toml.h>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/decode.h"
#include "server/base/text/look_alikes.h"

namespace pegbox::app {
namespace {

// Replaces look-alikes, such as the no-break spaces of a line pasted from a web page, but not
// inside quotes, where a path keeps its own characters.
std::string FoldOutsideQuotes(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const size_t open = std::min(text.find_first_of("\"'"), text.size());
    folded += text::FoldLookAlikes(text.substr(0, open));
    text.remove_prefix(open);
    if (text.empty()) break;
    const size_t close =
        std::min(text.find_first_of(std::string{text[0], '\n'}, 1), text.size() - 1);
    folded += text.substr(0, close + 1);
    text.remove_prefix(close + 1);
  }
  return folded;
}

std::string ValueText(const toml::node& value) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* integer = value.as_integer()) return std::to_string(integer->get());
  if (const auto* real = value.as_floating_point()) return fmt::format("{}", real->get());
  throw InvalidArgument(
      "line {}: a value must be a string or a number, or a list for a flag that can be repeated",
      value.source().begin.line);
}

}  // namespace

std::vector<Setting> ParseConfig(const std::string& bytes, const KindOfKey& kind_of) {
  toml::table table;
  try {
    table = toml::parse(FoldOutsideQuotes(text::Decode(bytes)));
  } catch (const toml::parse_error& error) {
    throw InvalidArgument(
        "line {}: it is not TOML, in which text needs quotes and a key stands once, as in warm = "
        "[\"3x4-classic\", \"3x4-alternating\"]: {}",
        error.source().begin.line, Quote(error.description(), 200));
  }
  std::vector<Setting> settings;
  for (const auto& [key, value] : table) {
    const std::string name(key.str());
    const KeyKind kind = kind_of(name);
    if (kind == KeyKind::kUnknown) {
      throw InvalidArgument("{} is not a flag; a line looks like: max-solve-time = \"30s\"",
                            Quote(name));
    }
    std::vector<std::string>& values = settings.emplace_back(Setting{name, {}}).values;
    if (const toml::array* const list = value.as_array();
        list != nullptr && kind == KeyKind::kList) {
      for (const toml::node& item : *list) values.push_back(ValueText(item));
    } else if (value.is_boolean() && kind == KeyKind::kSwitch) {
      values.emplace_back(value.as_boolean()->get() ? "true" : "false");
    } else {
      values.push_back(ValueText(value));
    }
  }
  return settings;
}

}  // namespace pegbox::app

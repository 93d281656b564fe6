#include "server/app/config_file.h"

#include <toml++/toml.h>

#include <CLI/Config.hpp>
#include <sstream>

#include "server/base/character.h"
#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/decode.h"
#include "server/base/text/look_alikes.h"

namespace pegbox::app {
namespace {

// Replaces look-alikes, such as the no-break spaces of a line pasted from a web page. A path keeps
// its own. It always follows an "=", which in a list of weight sets is that of NAME=FILE.
std::string FoldAllButPaths(std::string_view line, const KindOfKey& kind_of) {
  std::string folded = text::FoldLookAlikes(line);
  const size_t equals = folded.find('=');
  if (equals == std::string::npos ||
      kind_of(CLI::detail::trim_copy(folded.substr(0, equals))) == KeyKind::kPlain) {
    return folded;
  }
  std::string result;
  bool in_quotes = false;
  while (!line.empty()) {
    const std::string_view character = FirstCharacter(line).bytes;
    line.remove_prefix(character.size());
    const std::string ascii = text::FoldLookAlikes(character);
    const bool is_blank = ascii.empty() || ascii == " ";
    const bool in_path = result.size() > equals && (in_quotes || !is_blank);
    result += in_path ? character : ascii;
    if (character == "\"" || character == "'") in_quotes = !in_quotes;
  }
  return result;
}

std::string ValueText(const toml::node& value) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* integer = value.as_integer()) return std::to_string(integer->get());
  if (const auto* real = value.as_floating_point()) return fmt::format("{}", real->get());
  throw InvalidArgument("line {}: a value must be a string, a number or a list of those",
                        value.source().begin.line);
}

void AddTomlSettings(const toml::table& table, const KindOfKey& kind_of,
                     std::vector<Setting>& settings) {
  for (const auto& [key, value] : table) {
    const std::string name(key.str());
    // The older form allows the heading [default], and a file that has it may be TOML as well.
    if (value.is_table() && CLI::detail::to_lower(name) == "default") {
      AddTomlSettings(*value.as_table(), kind_of, settings);
    } else if (value.is_table()) {
      settings.push_back({"[" + name + "]", {}});
    } else if (value.is_boolean() && kind_of(name) == KeyKind::kSwitch) {
      settings.push_back({name, {value.as_boolean()->get() ? "true" : "false"}});
    } else if (const toml::array* list = value.as_array()) {
      Setting& setting = settings.emplace_back(Setting{name, {}});
      for (const toml::node& item : *list) setting.values.push_back(ValueText(item));
    } else {
      settings.push_back({name, {ValueText(value)}});
    }
  }
}

std::vector<Setting> ParseOlderForm(const std::string& text) {
  std::istringstream lines(text);
  std::vector<Setting> settings;
  try {
    for (const CLI::ConfigItem& item : CLI::ConfigTOML().from_config(lines)) {
      settings.push_back(
          {item.parents.empty() ? item.name : "[" + item.parents.front() + "]", item.inputs});
    }
  } catch (const CLI::Error& error) {
    throw InvalidArgument("{}", Quote(error.what()));
  }
  return settings;
}

}  // namespace

std::vector<Setting> ParseConfig(const std::string& bytes, const KindOfKey& kind_of) {
  std::string text;
  std::istringstream lines(text::Decode(bytes));
  for (std::string line; std::getline(lines, line);) text += FoldAllButPaths(line, kind_of) + '\n';

  std::vector<Setting> settings;
  // A slip in TOML shows up as an unknown key of the older form, so the message gives both
  // readings.
  std::string why_not_toml;
  try {
    AddTomlSettings(toml::parse(text), kind_of, settings);
  } catch (const toml::parse_error& error) {
    constexpr size_t kMaxReasonShown = 200;
    why_not_toml =
        fmt::format(". The file is not TOML, because of line {}: {}", error.source().begin.line,
                    Quote(error.description(), kMaxReasonShown));
    settings = ParseOlderForm(text);
  }
  for (const Setting& setting : settings) {
    if (kind_of(setting.flag) == KeyKind::kUnknown) {
      throw InvalidArgument("{} is not a flag; a line looks like: max-solve-time = \"30s\"{}",
                            Quote(setting.flag), why_not_toml);
    }
  }
  return settings;
}

}  // namespace pegbox::app

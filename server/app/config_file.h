// The server's config file.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pegbox::app {

// One key of the config file, with its values.
struct Setting {
  // A flag's name, without its dashes.
  std::string flag;
  // The values as they would be typed on the command line.
  std::vector<std::string> values;
};

// A switch is a flag that takes no value, and is true or false in the file.
enum class KeyKind { kUnknown, kSingle, kList, kSwitch };
using KindOfKey = std::function<KeyKind(const std::string& key)>;

// Reads TOML. Throws an Error of kInvalidArgument that names the line, or an unknown key.
std::vector<Setting> ParseConfig(const std::string& bytes, const KindOfKey& kind_of);

}  // namespace pegbox::app

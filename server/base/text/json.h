// Reads the JSON in users' files.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace pegbox::text {

// Throws an Error of kInvalidArgument for a key that an object has twice, where nlohmann's parser
// would keep only the last value. That parser's own exceptions pass through.
nlohmann::json ParseJson(std::string_view text);

// One line of JSON Lines: each key's string, number or boolean as text. Other values are left out.
using JsonRow = std::map<std::string, std::string, std::less<>>;

// Whether the text starts with an object on one line that mentions this key.
bool IsJsonLines(std::string_view text, std::string_view key);
// Throws an Error of kInvalidArgument, placed at the line. So is any Error that `visit` throws.
void ReadJsonLines(std::string_view text, const std::function<void(JsonRow&)>& visit);

}  // namespace pegbox::text

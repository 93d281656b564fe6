#include "server/app/files.h"

#include <algorithm>
#include <cctype>

#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::app {
namespace {

bool IsName(std::string_view name) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  return !name.empty() && name.size() <= 64 && std::all_of(name.begin(), name.end(), allowed);
}

}  // namespace

engine::WeightSets LoadWeightSets(const std::vector<std::string>& items) {
  engine::WeightSets sets;
  for (const std::string& item : items) {
    const size_t equals = item.find('=');
    const std::string name = item.substr(0, equals);
    if (equals == std::string::npos || !IsName(name)) {
      throw InvalidArgument(
          "--weight-set: {} is not NAME=FILE, with a name of up to 64 letters, digits, and _ - .",
          Quote(item));
    }
    if (sets.contains(name)) throw InvalidArgument("--weight-set: {} is given twice", Quote(name));
    sets.emplace(name, ReadFlagFile("--weight-set", item.substr(equals + 1), pegs::ParseWeights));
  }
  return sets;
}

}  // namespace pegbox::app

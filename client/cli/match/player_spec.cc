#include "client/cli/match/player_spec.h"

#include <map>

#include "client/cli/files/files.h"
#include "client/cli/terminal/option_values.h"
#include "client/cli/terminal/output.h"
#include "server/base/quote.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using Kind = PlayerSpec::Kind;
// A setting's name includes its '=', if it has a value.
using Settings = std::map<std::string, std::string>;

// A command may have commas of its own, so it takes the rest of the text.
Settings SplitSettings(std::string_view text) {
  Settings settings;
  for (bool more = true; more;) {
    text = text::Trim(text);
    const size_t end = text.starts_with("run=") ? std::string_view::npos : text.find(',');
    const std::string_view setting = text::Trim(text.substr(0, end));
    const size_t equals = setting.find('=');
    const std::string_view name = equals == setting.npos ? setting : setting.substr(0, equals + 1);
    if (!settings.emplace(name, setting.substr(name.size())).second) {
      throw InvalidArgument("it has {} twice", Quote(name));
    }
    more = end != std::string_view::npos;
    if (more) text.remove_prefix(end + 1);
  }
  return settings;
}

void Apply(const std::string& name, const std::string& value, PlayerSpec& spec) {
  if (name == "strength=") {
    spec.level.strength = ParseNumberOption("strength", value, 1, kMaxCount);
  } else if (name == "skill=") {
    spec.level.skill = ParseNumberOption("skill", value, 1, kMaxCount);
  } else if (name == "time=") {
    spec.time = ParseTimeOption("time", value);
  } else if (name == "server=") {
    if (value.empty()) throw InvalidArgument("server= needs an address, such as localhost:50052");
    spec.server = value;
  } else if (name == "networks=") {
    if (value.empty()) throw InvalidArgument("networks= needs a folder");
    spec.networks = value;
  } else if (name == "run=") {
    if (value.empty()) throw InvalidArgument("run= needs a command, such as run=./bot");
    spec.kind = Kind::kProgram;
    spec.command = value;
  } else if (name == "greedy") {
    spec.kind = Kind::kGreedy;
  } else if (name != "pegbox") {
    throw InvalidArgument(
        "{} is none of pegbox, greedy, strength=N, skill=N, server=HOST:PORT, networks=DIR, "
        "time=TIME and run=COMMAND",
        Quote(name));
  }
}

void CheckAgreement(const Settings& settings) {
  const auto exclude = [&](const std::string& one, const std::string& other) {
    if (!settings.contains(one) || !settings.contains(other)) return;
    throw InvalidArgument("{} and {} exclude each other", one, other);
  };
  exclude("strength=", "skill=");
  exclude("server=", "networks=");
  exclude("greedy", "run=");
  for (const char* const of_pegbox : {"pegbox", "strength=", "skill=", "server=", "networks="}) {
    exclude("greedy", of_pegbox);
    exclude("run=", of_pegbox);
  }
}

}  // namespace

PlayerSpec ParsePlayerSpec(const std::string& text, Seconds default_time) {
  return Naming("the player " + Quote(text), [&] {
    PlayerSpec spec = {Printable(text), default_time};
    const Settings settings = SplitSettings(text);
    for (const auto& [name, value] : settings) Apply(name, value, spec);
    CheckAgreement(settings);
    return spec;
  });
}

}  // namespace pegbox::client

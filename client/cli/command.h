// What a command is. Each file in commands/ defines one, with its options and its help, and
// registers it; no other file has to name it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/cli/connection.h"
#include "client/cli/options.h"

namespace pegbox::client {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

// What the options that every command takes come to.
struct Context {
  Connection& connection;
  bool json;
};

struct CommandHelp {
  int place;  // In the list of commands, which `pegbox --help` sorts by this.
  const char* name;
  const char* summary;
  const char* examples;  // Follows the options in the command's own --help.
};

struct Command {
  CommandHelp help;
  std::function<void(OptionList&)> add_options;
  // Throws on failure, and otherwise returns the exit status.
  std::function<int(const Context&)> run;
};

// Every command, in no particular order. The list is complete once main() has begun.
inline std::vector<Command>& Commands() {
  static std::vector<Command> commands;
  return commands;
}

// A command's file defines one of these at namespace scope, which adds the command to Commands().
class CommandRegistration {
 public:
  // `add_options` binds the command's options to the fields of an `Options`, which `run` then gets.
  template <typename Options>
  CommandRegistration(CommandHelp help, void (*add_options)(OptionList&, Options&),
                      int (*run)(const Options&, const Context&)) {
    const auto options = std::make_shared<Options>();
    Commands().push_back({help, [=](OptionList& list) { add_options(list, *options); },
                          [=](const Context& context) { return run(*options, context); }});
  }

  // For a command with no options of its own.
  CommandRegistration(CommandHelp help, int (*run)(const Context&)) {
    Commands().push_back({help, [](OptionList&) {}, run});
  }
};

}  // namespace pegbox::client

// What a command is. Each file in commands/ defines one, with its options and its help, and
// registers it; no other file has to name it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/cli/commands/context.h"
#include "client/cli/commands/options.h"

namespace pegbox::client {

struct CommandHelp {
  int place;  // In the list of commands, which `pegbox --help` sorts by this.
  const char* name;
  const char* summary;
  const char* examples;  // Follows the options in the command's own --help.
};

struct Command {
  CommandHelp help;
  std::function<void(CLI::App&)> add_options;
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
  CommandRegistration(CommandHelp help, void (*add_options)(CLI::App&, Options&),
                      int (*run)(const Options&, const Context&)) {
    const auto options = std::make_shared<Options>();
    Commands().push_back({help, [=](CLI::App& app) { add_options(app, *options); },
                          [=](const Context& context) { return run(*options, context); }});
  }

  // For a command with no options of its own.
  CommandRegistration(CommandHelp help, int (*run)(const Context&)) {
    Commands().push_back({help, [](CLI::App&) {}, run});
  }
};

}  // namespace pegbox::client

// The options of the `pegbox` command.
#pragma once

#include <string>
#include <vector>

#include "client/cli/commands/commands.h"

namespace pegbox::client {

// Runs the command that the arguments name, and returns its exit status. Bad usage throws an Error
// of kInvalidArgument.
int RunCommandLine(std::vector<std::string> arguments);

}  // namespace pegbox::client

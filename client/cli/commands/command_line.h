// Parses the arguments of the `pegbox` program, and runs the command that they name.
#pragma once

#include <string>
#include <vector>

namespace pegbox::client {

// Returns the command's exit status. Bad usage throws an Error of kInvalidArgument.
int RunCommandLine(std::vector<std::string> arguments);

}  // namespace pegbox::client

// Runs the `pegbox` command in a directory of its own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace pegbox::testing {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

inline std::vector<std::string> Split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

class CommandTest : public ::testing::Test {
 protected:
  // A line for the shell, with the project's programs first on its PATH.
  Command Shell(const std::string& line, const std::string& input = "") const {
    const std::string programs = std::filesystem::path(ProgramPath("pegbox")).parent_path();
    const std::string script = "PATH=$0:$PATH\n" + line;
    return {{"bash", "-eo", "pipefail", "-c", script, programs},
            input,
            environment_,
            directory_.path()};
  }

  Finished Run(const std::string& line, const std::string& input = "") const {
    return RunProgram(Shell(line, input));
  }

  // The standard output of a line that must succeed.
  std::string Output(const std::string& line, const std::string& input = "") const {
    const Finished run = Run(line, input);
    EXPECT_EQ(run.status, 0) << line << '\n' << run.err;
    return run.out;
  }

  // The standard error of a line that must end with `status` and print no results.
  std::string Failure(int status, const std::string& line, const std::string& input = "") const {
    const Finished run = Run(line, input);
    EXPECT_EQ(run.status, status) << line << '\n' << run.err;
    EXPECT_EQ(run.out, "") << line;
    return run.err;
  }

  // What a terminal would show of a line, standard error included.
  std::string OnTerminal(const std::string& line) const {
    return Output("TERM=xterm NO_COLOR= script -qec '" + line + "' /dev/null");
  }

  TempDirectory directory_;
  // So that no test can reach a server that it did not start.
  std::vector<std::string> environment_ = {"PEGBOX_CLIENT_LOCAL=1"};
};

}  // namespace pegbox::testing

// Runs docs/walkthroughs.md as written: each `sh` block must succeed, and print the `text` block
// that follows it, in which a line of "..." stands for any lines.
#include <span>

#include "server/base/text/file.h"
#include "tests/cli/command.h"

namespace pegbox::testing {
namespace {

using Walkthroughs = CommandTest;
using Lines = std::span<const std::string>;

struct Step {
  std::string script;
  std::vector<std::string> output = {};
};

std::vector<Step> ReadSteps(const std::string& page) {
  std::vector<Step> steps;
  std::string fence;
  for (const std::string& line : Split(page, '\n')) {
    if (line.starts_with("```")) {
      fence = line;
      if (fence == "```sh") steps.emplace_back();
    } else if (fence == "```sh") {
      steps.back().script += line + '\n';
    } else if (fence == "```text") {
      steps.back().output.push_back(line);
    }
  }
  return steps;
}

bool Matches(Lines found, Lines wanted) {
  if (wanted.empty()) return found.empty();
  if (wanted[0] == "...") {
    return Matches(found, wanted.subspan(1)) ||
           (!found.empty() && Matches(found.subspan(1), wanted));
  }
  return !found.empty() && found[0] == wanted[0] && Matches(found.subspan(1), wanted.subspan(1));
}

TEST_F(Walkthroughs, RunAsWritten) {
  ServerProcess server({"--http-listen", "127.0.0.1:0"});
  environment_ = {"PEGBOX_CLIENT_SERVER=" + server.address(), "no_proxy=*"};
  std::string page = text::ReadFile(PEGBOX_DOCS "/walkthroughs.md");
  // The one change: the test's server has a port of its own.
  for (size_t at = 0; (at = page.find(":8080/", at)) != std::string::npos;) {
    page.replace(++at, 4, std::to_string(server.HttpPort()));
  }
  const std::vector<Step> steps = ReadSteps(page);
  ASSERT_GE(steps.size(), 4U);
  for (const auto& [script, wanted] : steps) {
    const std::string output = Output(script);
    EXPECT_TRUE(Matches(Split(output, '\n'), wanted)) << script << "printed:\n" << output;
  }
}

}  // namespace
}  // namespace pegbox::testing

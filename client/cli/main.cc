#include <csignal>
#include <exception>

#include "client/cli/commands/command_line.h"
#include "client/cli/commands/context.h"
#include "client/cli/match/supervisor.h"
#include "client/cli/terminal/output.h"
#include "server/base/error.h"

int main(int argc, char** argv) {
  using pegbox::ErrorCode;
  namespace client = pegbox::client;
  // A write past the limit on a file's size then fails with an error, which can be reported.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const std::span arguments(argv, argv + argc);
    if (client::IsSupervisor(arguments)) return client::Supervise(arguments);
    return client::RunCommandLine({argv + 1, argv + argc});
  } catch (const pegbox::Error& error) {
    client::Note(client::FormatForCli(error.what(), error.remedy()));
    const bool bad_input =
        error.code() == ErrorCode::kInvalidArgument || error.code() == ErrorCode::kNotFound;
    return bad_input ? client::kExitBadInput : client::kExitFailure;
  } catch (const std::exception& error) {
    client::Note(error.what());
    return client::kExitFailure;
  }
}

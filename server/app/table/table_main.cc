// pegbox-table: builds and verifies table files.
#include <CLI/CLI.hpp>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <system_error>

#include "server/app/table/table_commands.h"
#include "server/base/command_line.h"
#include "server/base/error.h"
#include "server/engine/machine.h"

namespace pegbox::app {
namespace {

constexpr const char* kFooter = R"(Examples:
  pegbox-table build 3x4-classic --output tables/3x4-classic.table
  pegbox-table verify tables/3x4-classic.table
  pegbox-server --tables tables

`pegbox-table COMMAND --help` describes a command.
The exit status is 0 for success, 2 for bad input or usage, and 1 for anything else.)";

constexpr const char* kBuildFooter = R"(Examples:
  pegbox-table build 3x4-classic --output tables/3x4-classic.table
  pegbox-table build 4x4-alternating --drawn 15 --output tables/4x4-alternating.table

FILE appears only when it is whole. After an interruption, the same command goes on from the last
level that was saved beside it. --drawn makes the file smaller, but every position is still solved.)";

void AddBuildOptions(CLI::App& app, BuildCommand& command) {
  app.footer(kBuildFooter);
  app.add_option("TABLE", command.table,
                 "A grid and a rule, such as 4x4-classic or 3x5-alternating")
      ->type_name("")
      ->required();
  app.add_option("-o,--output", command.output, "The file to write")->type_name("FILE")->required();
  CLI::Option* const drawn =
      app.add_option("--drawn", command.drawn, "Keep only the positions with at most N edges drawn")
          ->type_name("N");
  app.add_option(
         "--also", command.also,
         "Also keep positions with at most INNER inner and BORDER border edges drawn, such as 3+8")
      ->type_name("INNER+BORDER")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->needs(drawn);
  AddParsed(app, "--memory", command.memory_bytes, ParseBytes,
            "Refuse to build a table that needs more memory than this [the available memory]")
      ->type_name("SIZE");
  AddParsed(app, "--save-every", command.save_every, ParseDuration,
            "Save a checkpoint after this much work, at the end of the level being solved [15s]")
      ->type_name("TIME");
}

void Run(int argc, const char* const* argv) {
  CLI::App app(
      "Builds and verifies files of solved Dots and Boxes positions, for the --tables option of "
      "pegbox-server and pegbox.",
      "pegbox-table");
  app.footer(kFooter);
  app.set_version_flag("--version", "pegbox-table " PEGBOX_VERSION);
  app.require_subcommand(1);

  BuildCommand command;
  CLI::App* const build = app.add_subcommand("build", "Solve a grid, and write its table file");
  AddBuildOptions(*build, command);
  std::string path;
  CLI::App* const verify = app.add_subcommand("verify", "Check every block of a table file");
  verify->footer("");
  verify->add_option("FILE", path, "The file to check")->type_name("")->required();
  int threads = engine::DefaultThreads(engine::ReadContainerLimits());
  for (CLI::App* const subcommand : {build, verify}) {
    subcommand->add_option("--threads", threads, "How many cores to use [all]")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
  }

  try {
    ParseArguments(app, argc, argv);
    std::cout << (build->parsed() ? BuildTable(command, threads) : VerifyTable(path, threads))
              << '\n';
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::Error& error) {
    if (app.get_subcommands().empty()) {
      throw InvalidArgument("give a command, build or verify (see --help)");
    }
    throw InvalidArgument("{} (see --help)", error.what());
  }
  if (!std::cout.flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

int Fail(const char* message, int status) {
  std::fprintf(stderr, "pegbox-table: %s\n", message);
  return status;
}

}  // namespace
}  // namespace pegbox::app

int main(int argc, char** argv) {
  using pegbox::app::Fail;
  // A write past the limit on a file's size must fail with a message, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    pegbox::app::Run(argc, argv);
    return 0;
  } catch (const pegbox::Error& error) {
    return Fail(error.what(), error.code() == pegbox::ErrorCode::kInvalidArgument ? 2 : 1);
  } catch (const std::bad_alloc&) {
    return Fail("out of memory", 1);
  } catch (const std::exception& exception) {
    return Fail(exception.what(), 1);
  }
}

#include "client/cli/commands/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>
#include <sstream>

#include "client/cli/commands/command.h"
#include "client/cli/terminal/option_values.h"
#include "client/cli/terminal/output.h"
#include "server/base/command_line.h"
#include "server/base/error.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

using CLI::App;
using CLI::Option;

constexpr char kProgramFooter[] = R"(Examples:
  pegbox --local score '###/####/##.##/####/###'
  pegbox --local predict 1-2 5-6 --rules classic --explain
  pegbox --server games.example:50051 --tls-ca ca.pem health

`pegbox COMMAND --help` describes a command. Options work before or after it.
The exit status is 0 for success, 2 for bad input or usage, 3 for a wrong answer under
`contest --judge`, and 1 for anything else.)";

constexpr char kCommandFooter[] =
    "\n\n`pegbox --help` lists the options that every command takes, such as --local and --json.";

// Leaves out which options need or exclude which: a mistake there gets its own message.
class ShortHelp : public CLI::Formatter {
 public:
  std::string make_option_opts(const Option* option) const override {
    std::string type = option->get_type_size() == 0 ? "" : option->get_type_name();
    if (type.starts_with(':')) type.erase(0, 1);
    return type.empty() ? "" : ' ' + type;
  }
};

void AddLocalOptions(App& app, rpc::LocalOptions& options) {
  constexpr int64_t kMaxThreads = 1024;
  AddNumber(app, "--threads", options.threads, 1, kMaxThreads,
            "With --local, use this many cores (all)");
  AddParsed(app, "--memory", options.memory_bytes, ParseBytes,
            "With --local, use at most this much memory (half of what is free, or 1GiB if more)")
      ->type_name("SIZE");
  // It counts as an input, so that no output may replace it.
  AddInputFile(app, "--proofs", "FILE", options.proofs,
               "With --local, keep what took long to prove in FILE, and go on from it");
  AddText(app, "--networks", "DIR", options.networks,
          "With --local, estimate with the networks in DIR");
  AddText(app, "--tables", "DIR", options.tables, "With --local, use the table files in DIR");
  app.add_flag("--no-books", options.no_books,
               "With --local, do not use the opening books that ship with pegbox");
}

// Each of these can also be set by a variable, such as PEGBOX_CLIENT_TLS_CA for --tls-ca.
void AddConnectionOptions(App& app, ConnectionOptions& options) {
  const size_t first = app.get_options().size();
  const auto set_server = [&options](const std::string& server) { options.server = server; };
  AddValue(app, "--server", "HOST:PORT", set_server,
           "The server (" + options.server + "), or several with commas between");
  app.add_flag("--local", options.local, "Answer in this process, with no server");
  AddLocalOptions(app, options.local_options);
  const auto set_timeout = [&options](const std::string& text) {
    options.timeout = ParseTimeOption("--timeout", text);
  };
  AddValue(app, "--timeout", "TIME", set_timeout,
           "Timeout for each call (60s plus any --time-limit)");
  app.add_flag("--tls", options.tls, "Use TLS, and trust the system's certificate authorities");
  AddInputFile(app, "--tls-ca", "FILE", options.tls_ca,
               "Use TLS, and trust only the certificate authority in FILE");
  AddInputFile(app, "--tls-cert", "FILE", options.tls_cert, "Your certificate, for mutual TLS");
  AddInputFile(app, "--tls-key", "FILE", options.tls_key, "The private key for --tls-cert");
  AddText(app, "--tls-server-name", "NAME", options.tls_server_name,
          "The name on the server's certificate, if that is not its host");

  const std::vector<Option*> all = app.get_options();
  for (size_t i = first; i < all.size(); ++i) {
    std::string variable = "PEGBOX_CLIENT_" + all[i]->get_lnames()[0];
    for (char& c : variable) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    all[i]->envname(variable)->group(
        "Connection (or PEGBOX_CLIENT_SERVER, PEGBOX_CLIENT_TLS_CA and so on)");
  }
}

// Either may come from the environment, and then the one that was typed wins. The options that go
// with --local may stay in the environment while a server is asked.
void SettleServerOrLocal(const App& app, ConnectionOptions& options) {
  const auto typed = [&](const std::string& name) {
    return std::ranges::count(app.parse_order(), app.get_option(name)) > 0;
  };
  if (typed("--server")) {
    if (typed("--local")) throw InvalidArgument("--server and --local exclude each other");
    options.local = false;
  }
  for (const std::string name :
       {"--threads", "--memory", "--proofs", "--networks", "--tables", "--no-books"}) {
    if (options.local || !typed(name)) continue;
    throw InvalidArgument("{0} needs --local; a server is started with its own {0}", name);
  }
}

using Subcommands = std::map<std::string, const Command*>;

Subcommands AddCommands(App& app) {
  std::ranges::sort(Commands(), {}, [](const Command& command) { return command.help.place; });
  Subcommands subcommands;
  for (const Command& command : Commands()) {
    const CommandHelp& help = command.help;
    App& added = *app.add_subcommand(help.name, help.summary);
    added.group("Commands")->footer(std::string(help.examples) + kCommandFooter);
    command.add_options(added);
    subcommands[help.name] = &command;
  }
  return subcommands;
}

// Whether `word` is an option, of the program or of any command, that a value must follow.
bool TakesValue(const App& app, const std::string& word) {
  const auto does_in = [&](const App* part) {
    const Option* const option = part->get_option_no_throw(word);
    return word.starts_with('-') && option != nullptr && option->get_items_expected_min() > 0;
  };
  return does_in(&app) || std::ranges::any_of(app.get_subcommands({}), does_in);
}

// CLI11 takes a command's own options only after its name, so the name goes first.
void MoveCommandToFront(const App& app, const Subcommands& subcommands,
                        std::vector<std::string>& arguments) {
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (!subcommands.contains(*word)) continue;
    if (word != arguments.begin() && TakesValue(app, word[-1])) continue;
    std::rotate(arguments.begin(), word, word + 1);
    return;
  }
}

}  // namespace

int RunCommandLine(std::vector<std::string> arguments) {
  App app("Exact answers for peg solitaire and Dots and Boxes.", "pegbox");
  app.fallthrough()->require_subcommand(0, 1)->footer(kProgramFooter);
  app.formatter(std::make_shared<ShortHelp>());
  app.set_version_flag("--version", "pegbox " PEGBOX_VERSION);
  bool json = false;
  app.add_flag("--json", json, "Print the reply in protobuf's JSON mapping");
  ConnectionOptions connection_options;
  AddConnectionOptions(app, connection_options);
  const Subcommands subcommands = AddCommands(app);

  MoveCommandToFront(app, subcommands, arguments);
  try {
    ParseArguments(app, std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream help_or_version;
    app.exit(request, help_or_version);
    Write(help_or_version.str());
    return kExitSuccess;
  } catch (const CLI::ParseError& error) {
    const auto named = app.get_subcommands();
    throw InvalidArgument("{}; see `pegbox {}--help`", Printable(error.what()),
                          named.empty() ? "" : named[0]->get_name() + ' ');
  }
  if (app.get_subcommands().empty()) throw InvalidArgument("name a command\n\n{}", app.help());

  CheckFileOptions();
  SettleServerOrLocal(app, connection_options);
  Connection connection(connection_options);
  return subcommands.at(app.get_subcommands()[0]->get_name())->run({connection, json});
}

}  // namespace pegbox::client

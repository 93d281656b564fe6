#include "client/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "client/cli/files.h"
#include "client/cli/help.h"
#include "client/cli/output.h"
#include "server/base/text/scanner.h"
#include "server/games/boxes/formats/saved_game.h"

namespace pegbox::client {
namespace {

using CLI::App;
using CLI::Option;

constexpr int64_t kMaxCount = 1'000'000'000;

// CLI11 alone would read 010 as 8, and wrap -1 around.
template <typename Number>
Option* AddNumber(App& app, const std::string& name, Number& number, int64_t min, int64_t max,
                  const std::string& help) {
  const auto set = [=, &number](const std::string& text) {
    const std::string range = fmt::format("a whole number from {} to {}", min, max);
    const int64_t value = Naming(name, [&] { return text::ParseNumber(text, range); });
    if (value < min || value > max) throw InvalidArgument("{}: {} is not {}", name, value, range);
    number = value;
  };
  return app.add_option_function<std::string>(name, set, help)->type_name("N");
}

// The range is checked later, by the shape.
Option* AddCell(App& app, const std::string& name, std::optional<int64_t>& cell,
                const std::string& help) {
  const auto set = [=, &cell](const std::string& text) {
    cell = Naming(name, [&] { return text::ParseNumber(text, "a cell's number, from 1"); });
  };
  return app.add_option_function<std::string>(name, set, help)->type_name("N");
}

Option* AddDuration(App& app, const std::string& name, Seconds& seconds, const std::string& help) {
  const auto set = [=, &seconds](double value) {
    if (!(value >= 0.001 && value <= 1e6)) {
      throw InvalidArgument("{}: {:g}s is not a time from 1ms to 1000000s", name, value);
    }
    seconds = Seconds(value);
  };
  const std::map<std::string, double> units = {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}};
  return app
      .add_option_function<double>(name, set, fmt::format("{} ({:g}s)", help, seconds.count()))
      ->transform(CLI::AsNumberWithUnit(units).description(""))
      ->type_name("TIME");
}

// Unlike CLI11's own optional, an empty value counts as given.
Option* AddText(App& app, const std::string& name, const std::string& type, Text& text,
                const std::string& help) {
  const auto set = [&text](const std::string& value) { text = value; };
  return app.add_option_function<std::string>(name, set, help)->type_name(type);
}

Option* AddChoice(App& app, const std::string& name, const std::vector<std::string>& choices,
                  Text& text, const std::string& help) {
  return AddText(app, name, "", text, help)->check(CLI::IsMember(choices));
}

void AddConnection(App& app, ConnectionOptions& options) {
  const auto from_environment = [](Option* option) {
    std::string name = "PEGBOX_CLIENT_" + option->get_lnames()[0];
    for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    option->envname(name)->group(
        "Connection (or PEGBOX_CLIENT_SERVER, PEGBOX_CLIENT_TLS_CA and so on)");
  };
  for (Option* option : {
           app.add_option("--server", options.server, "The server (" + options.server + ")")
               ->type_name("HOST:PORT"),
           app.add_flag("--local", options.local, "Answer in this process, with no server"),
           AddDuration(app, "--timeout", options.timeout, "The longest wait for each call"),
           app.add_flag("--tls", options.tls, "Use TLS, and trust the system's authorities"),
           AddText(app, "--tls-ca", "FILE", options.tls_ca, "Use TLS, and trust only this one"),
           AddText(app, "--tls-cert", "FILE", options.tls_cert, "Your certificate, for mutual TLS"),
           AddText(app, "--tls-key", "FILE", options.tls_key, "Its private key"),
           AddText(app, "--tls-server-name", "NAME", options.tls_server_name,
                   "The name on the server's certificate, if that is not its host"),
       }) {
    from_environment(option);
  }
}

// Either may come from the environment, and then the one that was typed wins.
void SettleServerOrLocal(const App& app, ConnectionOptions& options) {
  const auto typed = [&](const std::string& name) {
    return std::ranges::count(app.parse_order(), app.get_option(name)) > 0;
  };
  if (!typed("--server")) return;
  if (typed("--local")) throw InvalidArgument("--server and --local exclude each other");
  options.local = false;
}

void CheckStandardInputIsReadOnce(const App& command) {
  std::string reader;
  for (const std::string name : {"--file", "--shape-file", "--weights"}) {
    const Option* const option = command.get_option_no_throw(name);
    if (option == nullptr || std::ranges::count(option->results(), "-") == 0) continue;
    if (!reader.empty())
      throw InvalidArgument("{} and {} cannot both be standard input", reader, name);
    reader = name;
  }
}

void AddDisplay(App& app, Display& display, const std::string& explanation) {
  app.add_flag("--explain", display.explain, explanation);
  AddText(app, "--svg", "FILE", display.svg, "Also draw it in this file")
      ->each([](const std::string& path) {
        if (path == "-")
          throw InvalidArgument(
              "--svg needs a file's name, since the answer goes to standard output");
      });
}

void AddPegs(App& app, PegsInput& input) {
  Option* const shape = AddText(app, "--shape", "NAME", input.shape,
                                "hex19 (the default), triangle10/15/21, squareRxC or english33");
  Option* const file = AddText(app, "--shape-file", "FILE", input.shape_file,
                               "A drawing of a shape, with # or . for each cell");
  Option* const lattice = AddChoice(app, "--lattice", {"square", "hexagonal"}, input.lattice,
                                    "How the drawing's cells adjoin");
  file->excludes(shape)->needs(lattice);
  lattice->needs(file);
  Option* const weights =
      AddText(app, "--weights", "FILE", input.weights, "A weight for each cell (all 1)");
  AddText(app, "--weight-set", "NAME", input.weight_set, "Weights that the server loaded")
      ->excludes(weights);
}

void AddGrid(App& app, BoxesInput& input, const std::string& rules) {
  AddText(app, "--size", "RxC", input.size, "Rows and columns of boxes (3x3)");
  AddText(app, "--rules", "RULES", input.rules, rules);
}

void AddHowToRead(App& app, BoxesInput& input, Option* file) {
  std::vector<std::string> names;
  for (const formats::GameFormat& format : formats::GameFormats()) names.emplace_back(format.name);
  AddChoice(app, input.format_option, names, input.format,
            "The file's format (known by its content)")
      ->needs(file);
  AddChoice(app, "--to-move", {"first", "second"}, input.to_move, "For a file that does not say")
      ->needs(file);
  AddNumber(app, "--game", input.game, 1, kMaxCount, "Which of the file's games")->needs(file);
}

void AddSavedGame(App& app, BoxesInput& input, Option* file) {
  AddGrid(app, input, "alternating (the default on the default grid) or classic");
  AddHowToRead(app, input, file);
  AddNumber(app, "--after", input.after, 0, kMaxCount, "Stop after this many of the moves");
}

void AddOptions(App& app, ScoreOptions& options) {
  Option* const board =
      app.add_option("BOARD", options.board, "# (a peg) or . for each cell, in quotes")
          ->type_name("");
  Option* const file = AddText(app, "--file", "FILE", options.file, "The board, from a file");
  AddCell(app, "--vacant", options.vacant, "A full board, but for this cell")
      ->excludes(board, file);
  file->excludes(board);
  AddPegs(app, options.pegs);
  AddText(app, "--rules", "RULES", options.pegs.rules,
          "free-removal (the default on the default shape) or jumps-only");
  Option* const finish = AddCell(app, "--finish", options.finish, "End with one peg, on this cell");
  AddText(app, "--goal", "BOARD", options.goal, "End on this board")->excludes(finish);
  AddDisplay(app, options.display, "Show a solution step by step, and each first move's score");
}

void AddOptions(App& app, PredictOptions& options) {
  Option* const moves =
      app.add_option("MOVES", options.boxes.moves, "Edges in the order played, as 1-2")
          ->type_name("");
  AddSavedGame(app, options.boxes,
               AddText(app, "--file", "FILE", options.boxes.file, "A saved game or position")
                   ->excludes(moves));
  AddDisplay(app, options.display, "Show each edge's value, and a best line");
}

void AddOptions(App& app, ContestOptions& options) {
  AddChoice(app, "PROBLEM", {"sternhalma", "hdu4753"}, options.problem, "The problem")->required();
  app.add_option("FILE", options.file, "Its input (standard input)")->type_name("");
  app.add_flag("--strict", options.strict, "Enforce the contest's own limits and layout");
  Option* const only = AddNumber(app, "--case", options.only_case, 1, kMaxCount, "Only this case");
  AddText(app, "--check", "OUTPUT", options.check, "Find and explain this output's first mistake")
      ->excludes(only);
  AddDisplay(app, options.display, "With --case, show how the answer comes about");
}

void AddOptions(App& app, ReviewOptions& options) {
  AddSavedGame(app, options.boxes,
               AddText(app, "FILE", "", options.boxes.file, "A saved game, or -")->required());
  AddDuration(app, "--time-limit", options.time_limit, "How long to work back from the end");
}

void AddOptions(App& app, PlayOptions& options) {
  AddGrid(app, options.boxes, "classic (the default) or alternating");
  app.add_flag("--second", options.second, "Let pegbox move first");
  AddNumber(app, "--strength", options.strength, 1, 5, "From 1, a beginner, to 5 (5)");
  AddNumber(app, "--seed", options.seed, 0, INT64_MAX, "Settles pegbox's random choices");
  AddDuration(app, "--time-limit", options.time_limit, "For each move or hint");
}

void AddOptions(App& app, ExportOptions& options) {
  Option* const all = app.add_flag("--all", options.all, "Every position of the grid or shape");
  Option* const file =
      AddText(app, "--file", "FILE", options.boxes.file, "The positions in a file");
  Option* const sample = AddNumber(app, "--sample", options.sample, 1, kMaxCount,
                                   "This many positions, from played-out games");
  Option* const undrawn = AddNumber(app, "--undrawn", options.undrawn, 0, boxes::kMaxEdges,
                                    "How many edges each of those has left");
  sample->excludes(all, file)->needs(undrawn);
  file->excludes(all);
  undrawn->needs(sample);
  AddNumber(app, "--seed", options.seed, 0, INT64_MAX, "Settles the sample (0)")->needs(sample);
  AddGrid(app, options.boxes, "alternating or classic; for pegs, free-removal or jumps-only");
  options.boxes.format_option = "--input-format";  // Here --format is that of the rows.
  AddHowToRead(app, options.boxes, file);
  AddPegs(app, options.pegs);
  Option* const output =
      AddText(app, "-o,--output", "FILE", options.output, "Where to write (standard output)");
  AddChoice(app, "--format", {"csv", "jsonl"}, options.format,
            "The rows' format (csv, or jsonl for a .jsonl)");
  app.add_flag("--resume", options.resume, "Finish an interrupted export")->needs(output);
  AddDuration(app, "--time-limit", options.time_limit, "After this a position is left unsolved");
}

// Leaves out which options need or exclude which: a mistake there gets its own message.
class ShortHelp : public CLI::Formatter {
 public:
  std::string make_option_opts(const Option* option) const override {
    std::string type = option->get_type_size() == 0 ? "" : option->get_type_name();
    if (type.starts_with(':')) type.erase(0, 1);
    return type.empty() ? "" : ' ' + type;
  }
};

// The commands, each with the options that it will run with.
class Commands {
 public:
  explicit Commands(App& app) : app_(app) {}

  App& Add(const std::string& name, const std::string& summary, const std::string& examples,
           std::function<int(const Context&)> run) {
    runs_[name] = std::move(run);
    return *app_.add_subcommand(name, summary)
                ->group("Commands")
                ->footer(examples + help::kSharedOptions);
  }

  template <typename Options>
  void Add(const std::string& name, const std::string& summary, const std::string& examples,
           int (*run)(const Options&, const Context&)) {
    const auto options = std::make_shared<Options>();
    AddOptions(Add(name, summary, examples,
                   [=](const Context& context) { return run(*options, context); }),
               *options);
  }

  // CLI11 takes a command's own options only after its name, so the name goes first.
  void MoveNameToFront(std::vector<std::string>& arguments) const {
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
      if (!runs_.contains(*word) || (word != arguments.begin() && TakesValue(word[-1]))) continue;
      std::rotate(arguments.begin(), word, word + 1);
      return;
    }
  }

  int Run(const Context& context) const {
    return runs_.at(app_.get_subcommands()[0]->get_name())(context);
  }

 private:
  bool TakesValue(const std::string& word) const {
    const auto does_in = [&](const App* app) {
      const Option* const option = app->get_option_no_throw(word);
      return word.starts_with('-') && option != nullptr && option->get_items_expected_min() > 0;
    };
    return does_in(&app_) || std::ranges::any_of(app_.get_subcommands({}), does_in);
  }

  App& app_;
  std::map<std::string, std::function<int(const Context&)>> runs_;
};

}  // namespace

int RunCommandLine(std::vector<std::string> arguments) {
  App app("Exact answers for peg solitaire and Dots and Boxes.", "pegbox");
  app.fallthrough()->require_subcommand(0, 1)->footer(help::kProgram);
  app.formatter(std::make_shared<ShortHelp>());
  app.set_version_flag("--version", "pegbox " PEGBOX_VERSION);
  bool json = false;
  app.add_flag("--json", json, "Print the reply in protobuf's JSON mapping");
  ConnectionOptions connection_options;
  AddConnection(app, connection_options);

  Commands commands(app);
  commands.Add("score", "The best score of a peg board", help::kScore, Score);
  commands.Add("predict", "Who wins a game of Dots and Boxes", help::kPredict, Predict);
  commands.Add("contest", "A contest's input to the judge's exact output", help::kContest, Contest);
  commands.Add("review", "What each move of a game cost", help::kReview, Review);
  commands.Add("play", "Play Dots and Boxes against pegbox", help::kPlay, Play);
  commands.Add("export", "Label many positions with exact values", help::kExport, Export);
  commands.Add("info", "What the server has loaded, and its limits", help::kInfo, Info);
  commands.Add("health", "Whether the server is serving", help::kHealth, Health);

  commands.MoveNameToFront(arguments);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    const auto named = app.get_subcommands();
    throw InvalidArgument("{}; see `pegbox {}--help`", Printable(error.what()),
                          named.empty() ? "" : named[0]->get_name() + ' ');
  }
  if (app.get_subcommands().empty()) throw InvalidArgument("name a command\n\n{}", app.help());
  CheckStandardInputIsReadOnce(*app.get_subcommands()[0]);
  SettleServerOrLocal(app, connection_options);
  Connection connection(connection_options);
  return commands.Run({connection, json});
}

}  // namespace pegbox::client

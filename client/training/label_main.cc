// pegbox-label: plays games and labels their positions, for training. docs/development.md has the
// plan.
#include <CLI/CLI.hpp>
#include <deque>
#include <iostream>

#include "client/training/labeller.h"
#include "server/games/boxes/table/file/table_file.h"

namespace pegbox::boxes {
namespace {

int Main(int argc, char** argv) {
  std::string rules;
  std::string output;
  std::string weights;
  std::vector<std::string> book_paths;
  uint64_t seed = 0;
  int games = 0;
  LabelOptions options;
  CLI::App app("Plays games of Dots and Boxes, and labels their positions for training.");
  app.add_option("--rules", rules)->required()->check(CLI::IsMember({"classic", "alternating"}));
  app.add_option("--output", output, "The files' name, less its ending")->required();
  app.add_option("--games", games)->required();
  app.add_option("--seed", seed);
  app.add_option("--books", book_paths, "Table files, whose positions get exact labels");
  CLI::Option* const network = app.add_option("--weights", weights, "The players' network");
  app.add_option("--start", options.start, "Labels begin at a number of links between these two")
      ->required();
  app.add_option("--solved-from", options.solved_from,
                 "Labels are exact from a number of links between these two")
      ->required();
  app.add_option("--winner-from", options.winner_from, "Who wins is proven from this many links");
  app.add_option("--visits", options.visits, "The size of each tree search before that")
      ->needs(network);
  app.add_option("--turns", options.turns, "End a game once this many turns are searched");
  app.add_option("--lambda", options.lambda,
                 "The share of a searched turn's label that comes from the next turn's");
  app.add_option("--lines", options.lines, "Follow this many lines from the first solved position");
  app.add_option("--depth", options.depth, "For how many links each of those lines goes on");
  CLI11_PARSE(app, argc, argv);

  std::optional<Network> players;
  if (!weights.empty() || options.start.second > options.solved_from.first)
    players.emplace(weights);
  std::deque<TableFile> books;
  std::vector<const TableFile*> files;
  files.reserve(book_paths.size());
  for (const std::string& path : book_paths) files.push_back(&books.emplace_back(path));

  ExampleWriter examples(output);
  Labeller labeller(options, rules == "classic" ? Rules::kClassic : Rules::kAlternating,
                    players ? &*players : nullptr, files, seed, examples);
  for (int game = 0; game < games; ++game) labeller.LabelGame();
  examples.Close();
  return 0;
}

}  // namespace
}  // namespace pegbox::boxes

int main(int argc, char** argv) {
  try {
    return pegbox::boxes::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "pegbox-label: " << error.what() << '\n';
    return 1;
  }
}

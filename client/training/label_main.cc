// pegbox-label: plays games and labels their positions, for training. docs/development.md has the
// plan.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <optional>

#include "client/training/examples.h"
#include "client/training/self_play.h"
#include "server/base/units.h"
#include "server/games/boxes/analysis/tree_search.h"

namespace pegbox::boxes {
namespace {

struct Options {
  std::string rules;
  std::string output;
  std::string weights;
  uint64_t seed = 0;
  int games = 0;
  std::pair<int, int> links;
  int lines = 0;
  int depth = 0;
  int visits = 0;
};

class Labeller {
 public:
  explicit Labeller(const Options& options)
      : options_(options),
        network_(options.weights.empty() ? nullptr : std::make_unique<Network>(options.weights)),
        self_play_(options.rules == "classic" ? Rules::kClassic : Rules::kAlternating,
                   network_.get(), options.seed),
        examples_(options.output) {}

  void Run() {
    for (int game = 0; game < options_.games; ++game) {
      Solver solver({.transpositions = &transpositions_,
                     .scratch_bytes = kGiB,
                     .network = network_.get(),
                     .tree_bytes = kGiB},
                    worker_);
      const int links = self_play_.Roll(options_.links.first, options_.links.second);
      const std::vector<Turn> turns = self_play_.Opening(links);
      options_.visits == 0 ? LabelExactly(turns.back(), solver) : LabelBySearch(turns, solver);
    }
    examples_.Close();
  }

 private:
  // The positions that follow cost little once the first is solved.
  void LabelExactly(const Turn& first, Solver& solver) {
    if (!AddExact(first, solver)) return;
    const int last_links = std::max(0, first.graph.AttachedLinks() - options_.depth);
    for (int line = 0; line < options_.lines; ++line) {
      for (const Turn& turn : self_play_.Continuation(first, last_links)) AddExact(turn, solver);
    }
  }

  bool AddExact(const Turn& turn, Solver& solver) {
    if (turn.graph.links.empty()) return false;
    solver.Expect(turn.position);
    const Estimate label = Estimate::Exactly(solver.Margin(turn.position), turn.lead);
    std::vector<Estimate> of_links;
    for (const LinkGraph::Link& link : turn.graph.links) {
      of_links.push_back(Estimate::Exactly(solver.MarginOf(turn.position, link.edge), turn.lead));
    }
    examples_.Add(turn.graph, turn.lead, true, label, of_links);
    return true;
  }

  // Labels a game's last turns, latest first, so that each search finds the later turns' proofs in
  // the transposition table.
  void LabelBySearch(const std::vector<Turn>& turns, Solver& solver) {
    const size_t count = std::min<size_t>(turns.size(), options_.depth);
    for (auto turn = turns.rbegin(); turn != turns.rbegin() + count; ++turn) {
      AddSearched(*turn, solver);
    }
  }

  void AddSearched(const Turn& turn, Solver& solver) {
    if (turn.graph.links.empty()) return;
    TreeSearch tree(turn.position, turn.lead, 0, solver);
    tree.Grow(options_.visits);
    std::vector<Estimate> of_links;
    for (const LinkGraph::Link& link : turn.graph.links) {
      of_links.push_back(tree.EstimateMove(link.edge));
    }
    examples_.Add(turn.graph, turn.lead, false, tree.estimate(), of_links);
  }

  const Options& options_;
  std::unique_ptr<Network> network_;
  SelfPlay self_play_;
  ExampleWriter examples_;
  // Small enough to stay near the cache: no game has any use for the last one's entries.
  Transpositions transpositions_{32 * kMiB};
  Worker worker_;
};

int Main(int argc, char** argv) {
  Options options;
  CLI::App app("Plays games of Dots and Boxes, and labels their positions for training.");
  app.add_option("--rules", options.rules)
      ->required()
      ->check(CLI::IsMember({"classic", "alternating"}));
  app.add_option("--output", options.output, "The files' name, less its ending")->required();
  app.add_option("--games", options.games)->required();
  app.add_option("--links", options.links, "Each game stops at a number of links between these two")
      ->required();
  app.add_option("--seed", options.seed);
  CLI::Option* const weights = app.add_option("--weights", options.weights, "The players' network");
  app.add_option("--visits", options.visits, "Label by a tree search so long, and not exactly")
      ->needs(weights);
  app.add_option("--lines", options.lines, "Exact labels: also follow so many lines from the stop");
  app.add_option(
      "--depth", options.depth,
      "For how many links a line goes on, or how many turns up to the stop are searched");
  CLI11_PARSE(app, argc, argv);
  Labeller(options).Run();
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

// Plays games, and labels their positions with what the solver or a tree search finds.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "client/training/examples.h"
#include "client/training/self_play.h"
#include "server/base/units.h"
#include "server/games/boxes/analysis/tree/tree_search.h"

namespace pegbox::boxes {

// Sizes are counted in attached links, and each game picks its own from a range.
// pegbox-label has an option for each member, with its meaning.
struct LabelOptions {
  std::pair<int, int> start;
  std::pair<int, int> solved_from;
  int winner_from = 0;
  int visits = 0;
  int turns = kMaxEdges;
  float lambda = 0;
  int lines = 0;
  int depth = 0;
};

// A game has three stages. SelfPlay reaches its start, a tree search plays and labels the next
// turns, and the solver labels the last one and a few lines from there. A position in a book gets
// exact labels at any stage.
class Labeller {
 public:
  // `network` may be null if the solver takes over at the start.
  Labeller(const LabelOptions& options, Rules rules, const Network* network,
           std::span<const TableFile* const> books, uint64_t seed, ExampleWriter& examples);

  void LabelGame();

 private:
  // A turn that the tree search played. The estimates are for its mover.
  struct SearchedTurn {
    Turn turn;
    Estimate of_position;
    std::vector<Estimate> of_links;
    float best_chance = 0;
    // The link that was cut, and the boxes that the mover had gained by the next turn.
    size_t played = 0;
    int gain = 0;
    bool keeps_turn = false;
    bool is_example = false;
  };

  // Writes the turn's exact labels, and returns the position's.
  Estimate AddExact(const Turn& turn, Solver& solver);
  void AddExactLines(const Turn& first, Solver& solver);
  SearchedTurn Search(const Turn& turn, TreeSearch& tree);
  // Cuts the link, lets the tree answer what that offers, and returns the next turn.
  static Turn Play(SearchedTurn& searched, TreeSearch& tree);
  // Corrects the labels by proving who wins, in the position and after its best few moves.
  static void ProveWinners(SearchedTurn& searched, Solver& solver);
  // Writes consecutive turns. `outcome` is the estimate of the turn after the last, if there is
  // one.
  void AddSearched(std::vector<SearchedTurn>& turns, std::optional<Estimate> outcome,
                   Solver& solver);

  const LabelOptions options_;
  const Network* network_;
  std::span<const TableFile* const> books_;
  SelfPlay self_play_;
  ExampleWriter& examples_;
  // Small enough to stay near the cache: no game has any use for the last one's entries.
  Transpositions transpositions_{32 * kMiB};
  Worker worker_;
};

}  // namespace pegbox::boxes

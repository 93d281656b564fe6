// The estimates of a review: what a tree search makes of the moves that are too early to prove.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/games/boxes/analysis/tree/tree_search.h"
#include "server/games/boxes/review/review.h"

namespace pegbox::boxes {

// One tree serves all the positions of a game, so what is found late in it informs the earlier
// ones. Game `i` is the one before move `i`. Each list of outlooks has one for each game, from the
// first game to the one after the last move without a verdict.
class Assessor {
 public:
  // The solver has a network. The lists must outlive the assessor.
  Assessor(std::span<const Game> games, std::span<ReviewedMove> moves, Solver& solver);

  // Makes a first estimate of one game, with no search. Call it for each in order. Passes no
  // checkpoint.
  void AskNetwork(size_t index);
  // Spends about as long as `solver_nodes` would take on the games whose winner is open. Returns
  // false if there is nothing left to find, or no memory.
  bool Search(std::span<const Outlook> outlooks, uint64_t solver_nodes);
  // Leaves the tree for later calls. There is no more searching after that.
  void PutTreeAway();

  // Fills in the moves' estimates and assessments.
  void Report(std::span<const Outlook> outlooks);

 private:
  // What the tree last said of a game, for its mover.
  struct Opinion {
    // Of the move that seems best.
    Estimate best;
    // The best move that leads elsewhere than the played move does. Unset if there is none.
    std::optional<EstimatedMove> alternative = std::nullopt;
    // Whether the played move seemed as good as that one.
    bool liked_played_move = false;
  };

  // The tree's root is this game.
  Opinion OpinionOf(size_t index, TreeSearch& tree) const;
  // Sets the move's assessment, and returns the estimate of its game. `next` is the next game's.
  Estimate Assess(size_t index, Estimate next, std::span<const Outlook> outlooks);

  std::span<const Game> games_;
  std::span<ReviewedMove> moves_;
  Solver& solver_;
  // Made by the first search.
  std::optional<TreeSearch> tree_;
  bool may_search_ = true;
  std::vector<Opinion> opinions_;
};

// `outlooks` has one for every game.
std::optional<DecidingMove> FindDecidingMove(std::span<const Outlook> outlooks,
                                             std::span<const ReviewedMove> moves);

}  // namespace pegbox::boxes

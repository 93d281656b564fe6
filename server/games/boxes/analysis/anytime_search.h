// Shares one call's time between proving a position and estimating it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "server/games/boxes/analysis/root_move_bounds.h"
#include "server/games/boxes/analysis/tree_search.h"

namespace pegbox::boxes {

// Takes a game of any size that is not over. Its functions catch OutOfTime, so it has a move even
// when the worker's first checkpoint throws that. With no network it has no estimates.
class AnytimeSearch {
 public:
  using AfterRound = std::function<void(uint64_t nodes)>;

  // `guess` is the move to play when nothing else tells. `seed` is that of TreeSearch.
  AnytimeSearch(const Game& game, Edge guess, uint64_t seed, Solver& solver);

  // Each thinks until it has its answer, or the time ends, or it can get no further.
  // `after_round` gets a turn after each round, and is told how many of the solver's nodes that was
  // worth.
  void SearchBestMove(const AfterRound& after_round = nullptr);
  // The same, and if the position is too hard to solve it also gets some bounds, and its moves
  // estimates. After it is solved, its moves get about so many of the solver's nodes.
  void SearchAllMoves(uint64_t nodes_for_moves = std::numeric_limits<uint64_t>::max() / 2);

  const RootMoveBounds& root_bounds() const { return root_bounds_; }
  // These are for the mover, and need not agree with the appraisal's bounds.
  std::optional<Estimate> estimate() const;
  std::optional<Estimate> EstimateOf(Edge move) const;

  // Whether move() is proven optimal, or proven not to lose.
  bool HasProvenMove() const;
  // Failing such a move, the one that seems best.
  Edge move() const;

 private:
  // Runs `work` again whenever the tree has to give back its memory.
  void RetryAfterRecall(const std::function<void()>& work);
  void SolveOrEstimate(bool all_moves, const AfterRound& after_round = nullptr);
  // Makes the tree, if there is a network. Null if not.
  TreeSearch* tree();

  const Game game_;
  const Edge guess_;
  const uint64_t seed_;
  Solver& solver_;
  RootMoveBounds root_bounds_;
  std::optional<TreeSearch> tree_;
};

}  // namespace pegbox::boxes

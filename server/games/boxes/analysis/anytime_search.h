// An anytime search, which alternates exact alpha-beta (RootMoveBounds) and MCTS (TreeSearch) in
// rounds of doubling node budgets.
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

  // `guess` is the fallback move, for when no proof or estimate gives one. `seed` seeds TreeSearch.
  AnytimeSearch(const Game& game, Edge guess, uint64_t seed, Solver& solver);

  // Searches until the position is solved, the time ends, or no progress is possible. Calls
  // `after_round` after each round of tree growth, with that round's budget in solver nodes.
  void SearchBestMove(const AfterRound& after_round = nullptr);
  // Like SearchBestMove(), but also bounds and estimates every move. Once the position is solved,
  // solving its moves gets about `nodes_for_moves` solver nodes.
  void SearchAllMoves(uint64_t nodes_for_moves = std::numeric_limits<uint64_t>::max() / 2);

  const RootMoveBounds& root_bounds() const { return root_bounds_; }
  // The tree's estimates, for the mover. They need not agree with root_bounds().
  std::optional<Estimate> estimate() const;
  std::optional<Estimate> EstimateOf(Edge move) const;

  // Whether move() is proven optimal, or proven not to lose.
  bool HasProvenMove() const;
  // The proven move if there is one, and otherwise the move that seems best.
  Edge move() const;

 private:
  // Runs `work`. On MemoryRecalled, freezes the tree and runs `work` again.
  void RetryAfterRecall(const std::function<void()>& work);
  void SolveOrEstimate(bool all_moves, const AfterRound& after_round = nullptr);
  // The tree search, made on first use. Null if there is no network.
  TreeSearch* tree();

  const Game game_;
  const Edge guess_;
  const uint64_t seed_;
  Solver& solver_;
  RootMoveBounds root_bounds_;
  std::optional<TreeSearch> tree_;
};

}  // namespace pegbox::boxes

// An anytime search, which alternates exact alpha-beta (RootMoveBounds) and MCTS (TreeSearch) in
// rounds of doubling node budgets.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "server/games/boxes/analysis/root_move_bounds.h"
#include "server/games/boxes/analysis/tree/tree_search.h"

namespace pegbox::boxes {

// Takes a game of any size that is not over. Its functions catch OutOfTime, so it has a move even
// when the worker's first checkpoint throws that. With no network it has no estimates.
class AnytimeSearch {
 public:
  using AfterRound = std::function<void(uint64_t nodes)>;

  // `guess` is the fallback move, for when no proof or estimate gives one. A `seed` varies the
  // choice among moves that seem equally good.
  AnytimeSearch(const Game& game, Edge guess, std::optional<uint64_t> seed, Solver& solver);

  // Searches until the position is solved, the time ends, or no progress is possible. Calls
  // `after_round` after each round of tree growth, with that round's budget in solver nodes.
  void SearchBestMove(const AfterRound& after_round = nullptr);
  // Like SearchBestMove(), but also bounds and estimates every move. Once the position is solved,
  // solving its moves gets about `nodes_for_moves` solver nodes.
  void SearchAllMoves(uint64_t nodes_for_moves = std::numeric_limits<uint64_t>::max() / 2);

  const RootMoveBounds& root_bounds() const { return root_bounds_; }
  // The estimates for the mover. No move's is higher than that of move(), nor that than the
  // position's.
  std::optional<Estimate> estimate() const;
  std::optional<Estimate> EstimateOf(Edge move) const;
  // How many visits those rest on.
  uint32_t visits() const { return visits_; }

  // Whether move() is proven optimal, or proven not to lose.
  bool HasProvenMove() const;
  // The proven move if there is one, and otherwise the move that seems best.
  Edge move() const;

 private:
  // Runs `work`. On MemoryRecalled, puts the tree away and runs `work` again.
  void RetryAfterRecall(const std::function<void()>& work);
  void SolveOrEstimate(bool all_moves, const AfterRound& after_round = nullptr);
  // The tree search, made on first use. Null if there is no network, or once it is put away.
  TreeSearch* tree();
  // Tells the tree what is proven, and copies its ranking.
  void ConsultTree();
  // Does that a last time, and leaves the tree for later calls.
  void PutTreeAway();
  // The estimate of move(). Needs a ranking.
  Estimate EstimateOfBest() const;
  // What is proven of the margin of this undrawn edge.
  Bounds BoundsOf(Edge move) const;

  const Game game_;
  const Edge guess_;
  const std::optional<uint64_t> seed_;
  Solver& solver_;
  RootMoveBounds root_bounds_;
  std::optional<TreeSearch> tree_;
  std::vector<EstimatedMove> ranking_;
  float chance_ = 0;  // The tree's, for the position.
  uint32_t visits_ = 0;
};

}  // namespace pegbox::boxes

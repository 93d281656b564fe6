// An anytime search, which alternates exact alpha-beta (RootMoveBounds) and MCTS (TreeSearch) in
// short rounds. The tree has the first rounds, and the proof of the root takes over once the work
// so far nears what that is likely to cost.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "server/games/boxes/analysis/root_move_bounds.h"
#include "server/games/boxes/analysis/tree/tree_search.h"

namespace pegbox::boxes {

inline constexpr size_t kLongestLine = 16;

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
  void SearchBestMove(const AfterRound& after_round);
  // Like SearchBestMove(), but also bounds and estimates every move. Once the position is solved,
  // its moves get the rest of the time if `solves_moves`, and otherwise some milliseconds. Calls
  // `on_progress`, which may be null, at once and then several times a second.
  void SearchAllMoves(bool solves_moves, const std::function<void()>& on_progress);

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
  // move(), and what follows: optimal play once the margin is exact, and before that what the tree
  // expects. It ends where no more is known, or after kLongestLine edges.
  std::vector<Edge> Line() const;
  // The solver's nodes and the tree's simulations, in this call.
  uint64_t nodes() const { return solver_.nodes() - first_node_ + simulations_; }

 private:
  // Runs `work`. On MemoryRecalled, puts the tree away and runs `work` again.
  void RetryAfterRecall(const std::function<void()>& work);
  void SolveOrEstimate(const AfterRound& after_round);
  // The part of the next round that goes to the tree.
  double ShareOfTree();
  // The tree search, made on first use. Null if there is no network, or once it is put away.
  TreeSearch* tree();
  // Tells the tree what is proven, and copies its ranking.
  void ConsultTree();
  // Brings all the results up to date. Passes no checkpoint.
  void TakeStock();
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
  const uint64_t first_node_ = solver_.nodes();
  RootMoveBounds root_bounds_;
  std::optional<TreeSearch> tree_;
  std::vector<EstimatedMove> ranking_;
  float chance_ = 0;  // The tree's, for the position.
  uint32_t visits_ = 0;
  std::vector<Edge> line_;
  uint64_t simulations_ = 0;
  uint64_t work_counted_ = 0;  // What RecentAnalyses has been told of.
  bool is_analysis_ = false;
};

}  // namespace pegbox::boxes

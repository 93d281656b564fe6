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
class Deliberation {
 public:
  using Aside = std::function<void(uint64_t nodes)>;

  // `guess` is the move to play when nothing else tells. `seed` is that of TreeSearch.
  Deliberation(const Game& game, Edge guess, uint64_t seed, Solver& solver);

  // Each thinks until it has its answer, or the time ends, or it can get no further.
  // `also` gets a turn after each round, and is told how many of the solver's nodes that was worth.
  void ThinkOfMove(const Aside& also = nullptr);
  // The same, and if the position is too hard to solve it also gets some bounds, and its moves
  // estimates. After it is solved, its moves get about so many of the solver's nodes.
  void ThinkOfEverything(uint64_t nodes_for_moves = std::numeric_limits<uint64_t>::max() / 2);

  const Appraisal& appraisal() const { return appraisal_; }
  // These are for the mover, and need not agree with the appraisal's bounds.
  std::optional<Estimate> estimate() const;
  std::optional<Estimate> EstimateOf(Edge move) const;

  // Whether move() is proven optimal, or proven not to lose.
  bool HasProvenMove() const;
  // Failing such a move, the one that seems best.
  Edge move() const;

 private:
  // Runs `work` again whenever the tree has to give back its memory.
  void Think(const std::function<void()>& work);
  void SolveOrEstimate(bool for_everything, const Aside& also = nullptr);
  // Makes the tree, if there is a network. Null if not.
  TreeSearch* tree();

  const Game game_;
  const Edge guess_;
  const uint64_t seed_;
  Solver& solver_;
  Appraisal appraisal_;
  std::optional<TreeSearch> tree_;
};

}  // namespace pegbox::boxes

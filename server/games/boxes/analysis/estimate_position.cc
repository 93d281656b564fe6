#include "server/games/boxes/analysis/estimate_position.h"

#include <algorithm>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/tree/tree_search.h"

namespace pegbox::boxes {

PositionEstimate EstimatePosition(const Position& position, int lead,
                                  const EstimateOptions& options, Solver& solver) {
  const int open = position.OpenBoxes();
  if (open == 0) return {Estimate::Exactly(0, lead), std::nullopt, {}};
  TreeSearch tree(position, lead, {.with_proofs = false}, solver);
  tree.Grow(options.visits);
  const std::vector<EstimatedMove> ranking = tree.Ranking();
  const auto reconciled = [&](Estimate estimate) {
    return Reconciled(estimate, {-open, open}, lead);
  };
  PositionEstimate result = {reconciled(tree.estimate()), ranking.front().move, {}};
  for (const Edge move : options.with_move_chances ? position.Undrawn() : EdgeSet()) {
    const auto found = std::ranges::find(ranking, move, &EstimatedMove::move);
    Estimate estimate = found != ranking.end() ? found->estimate : tree.EstimateMove(move);
    // A move that the search has hardly tried may well look better than the best.
    estimate.chance = std::min(estimate.chance, ranking.front().estimate.chance);
    result.move_chances.push_back(reconciled(estimate).chance);
  }
  return result;
}

}  // namespace pegbox::boxes

#include "boxes/search/search.h"

#include <algorithm>

#include "boxes/search/alpha_beta.h"
#include "boxes/search/alternating.h"
#include "boxes/search/classic.h"

namespace pegbox::boxes {
namespace {

// A question that takes fewer nodes is over before a helper could start.
constexpr uint64_t kNodesAlone = 2048;

}  // namespace

void Search::NumberEdgesOf(const Position& position) {
  const Grid& grid = position.grid;
  if (graph_ && graph_->grid() == grid && rules_ == position.rules &&
      graph_->Includes(position.Undrawn())) {
    return;
  }
  const bool whole_grid = grid.edge_count() <= Graph::kMaxEdges;
  graph_.emplace(grid, whole_grid ? grid.edges() : position.Undrawn());
  rules_ = position.rules;
  lease_.reset();
  if (!whole_grid) lease_.emplace(transpositions_);
}

// The position is put to the search as a move by the opponent, who is held below `target` exactly
// when that move reaches 2 - target.
template <typename Node>
Bounds Search::Prove(const Position& position, int target, bool may_search) {
  SearchSpace space = {
      *graph_, lease_ ? lease_->context() : Transpositions::ContextOf(position.grid, rules_),
      transpositions_};
  const auto [node, payoff] = Node::Settle(*graph_, graph_->BitsOf(position.Undrawn()));
  AlphaBeta<Node> alone(space, worker_, nodes_, std::min(node_limit_, nodes_ + kNodesAlone));
  const auto question = alone.Recall(node, payoff);
  auto answer = question;
  try {
    if (may_search) alone.Decide(answer, 2 - target);
  } catch (const OutOfEffort&) {
    if (nodes_ >= node_limit_) throw;
    BusyNodes busy;
    space.busy = &busy;
    worker_.Share([&](Worker& self) {
      if (&self == &worker_) {
        AlphaBeta<Node>(space, self, nodes_, node_limit_).Decide(answer, 2 - target);
      } else {  // A helper's findings arrive through the transpositions.
        uint64_t nodes = 0;
        auto copy = question;
        AlphaBeta<Node>(space, self, nodes, kNoLimit).Decide(copy, 2 - target);
      }
    });
  }
  return {-answer.MoveBounds().upper, -answer.MoveBounds().lower};
}

Bounds Search::Prove(const Position& position, int target, bool may_search) {
  NumberEdgesOf(position);
  target += (target + position.OpenBoxes()) & 1;  // A margin has the parity of the open boxes.
  return rules_ == Rules::kClassic ? Prove<ClassicNode>(position, target, may_search)
                                   : Prove<AlternatingNode>(position, target, may_search);
}

// Plaat's MTD(f): null-window searches, each at the last bound found, until the bounds meet.
int Search::Margin(const Position& position) {
  Bounds bounds = Prove(position, 0, false);
  while (bounds.lower < bounds.upper) {
    const Bounds found = Prove(position, std::clamp(0, bounds.lower + 2, bounds.upper), true);
    bounds = {std::max(bounds.lower, found.lower), std::min(bounds.upper, found.upper)};
  }
  return bounds.lower;
}

bool Search::Reaches(const Position& position, int target) {
  return Prove(position, target, true).lower >= target;
}

std::optional<bool> Search::Peek(const Position& position, int target) {
  const Bounds bounds = Prove(position, target, false);
  if (bounds.lower < target && bounds.upper >= target) return std::nullopt;
  return bounds.lower >= target;
}

bool Search::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  node_limit_ = nodes_ + nodes;
  bool finished = true;
  try {
    work();
  } catch (const OutOfEffort&) {
    finished = false;
  } catch (...) {
    node_limit_ = kNoLimit;
    throw;
  }
  node_limit_ = kNoLimit;
  return finished;
}

}  // namespace pegbox::boxes

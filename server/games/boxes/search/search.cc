#include "server/games/boxes/search/search.h"

#include <algorithm>
#include <cassert>

#include "server/games/boxes/search/alpha_beta.h"
#include "server/games/boxes/search/alternating.h"
#include "server/games/boxes/search/classic.h"

namespace pegbox::boxes {
namespace {

// A question that takes fewer nodes is over before a helper could start.
constexpr uint64_t kNodesAlone = 2048;

}  // namespace

void Search::NumberEdgesOf(const Position& position) {
  assert(position.UndrawnCount() <= Graph::kMaxEdges);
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
template <typename Rule>
Bounds Search::Prove(const Position& position, int target, bool may_search) {
  const Context context =
      lease_ ? lease_->context() : Transpositions::ContextOf(position.grid, rules_);
  const Bits undrawn = graph_->BitsOf(position.Undrawn());
  const auto ask = [&](Worker& self, Effort& effort, BusyNodes* busy) {
    Rule rule(*graph_, context);
    const auto [node, payoff] = rule.Settle(undrawn);
    Move move = {.step = 0, .payoff = payoff, .next = {}};
    rule.Describe(node, move.next);
    transpositions_.Narrow(move.next);
    if (may_search)
      AlphaBeta(rule, transpositions_, busy, self, effort).Decide(move, node, 2 - target);
    return Bounds{-move.bounds().upper, -move.bounds().lower};
  };

  Bounds answer{};
  if (TryWithin(kNodesAlone, [&] { answer = ask(worker_, effort_, nullptr); })) return answer;
  BusyNodes busy;
  worker_.Share([&](Worker& self) {
    if (&self == &worker_) {
      answer = ask(self, effort_, &busy);
    } else {
      Effort effort;
      ask(self, effort, &busy);  // A helper's findings arrive through the transpositions.
    }
  });
  return answer;
}

Bounds Search::Prove(const Position& position, int target, bool may_search) {
  NumberEdgesOf(position);
  target += (target + position.OpenBoxes()) & 1;  // A margin has the parity of the open boxes.
  return rules_ == Rules::kClassic ? Prove<ClassicRule>(position, target, may_search)
                                   : Prove<AlternatingRule>(position, target, may_search);
}

// Plaat's MTD(f): null-window searches, each at the last bound found, until the bounds meet.
int Search::Margin(const Position& position) {
  Bounds bounds = Prove(position, 0, false);
  while (bounds.lower < bounds.upper) {
    const Bounds found = Prove(position, std::clamp(0, bounds.lower + 2, bounds.upper), true);
    bounds = {std::max(bounds.lower, found.lower), std::min(bounds.upper, found.upper)};
  }
  assert(bounds.lower == bounds.upper && (bounds.lower - position.OpenBoxes()) % 2 == 0);
  return bounds.lower;
}

bool Search::Reaches(const Position& position, int target) {
  return Prove(position, target, true).lower >= target;
}

std::optional<bool> Search::Peek(const Position& position, int target) {
  const Bounds bounds = Prove(position, target, false);
  if (!bounds.Show(target)) return std::nullopt;
  return bounds.lower >= target;
}

bool Search::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  struct Restorer {
    ~Restorer() { effort.limit = limit; }
    Effort& effort;
    uint64_t limit;
  } const outer = {effort_, effort_.limit};
  effort_.limit = std::min(outer.limit, effort_.nodes + nodes);
  try {
    work();
    return true;
  } catch (const OutOfEffort&) {
    if (effort_.nodes >= outer.limit) throw;
    return false;
  }
}

}  // namespace pegbox::boxes

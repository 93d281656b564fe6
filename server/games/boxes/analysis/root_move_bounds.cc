#include "server/games/boxes/analysis/root_move_bounds.h"

#include <algorithm>
#include <cassert>
#include <optional>

#include "server/games/boxes/analysis/recent_analyses.h"

namespace pegbox::boxes {
namespace {

// Each move's first node budget. Each round doubles the budget, and reuses what the last round left
// in the transposition table.
constexpr uint64_t kFirstMoveBudget = 1 << 10;
constexpr uint64_t kLastMoveBudget = 1 << 19;

}  // namespace

RootMoveBounds::RootMoveBounds(const Game& game, Edge guess, Solver& solver)
    : game_(game), solver_(solver) {
  assert(game.position().Undrawn().Contains(guess));
  for (const Edge move : game.position().Undrawn()) moves_.push_back(move);
  const int open = game.position().OpenBoxes();
  move_margins_.assign(moves_.size(), {-open, open});
  Prefer(guess, -open);
  CatchUp();
}

Bounds RootMoveBounds::margin() const { return Bounds::OfBest(move_margins_); }

Edge RootMoveBounds::move() const {
  const auto best = std::ranges::max_element(move_margins_, {}, &Bounds::lower);
  return moves_[best->lower > move_margins_[preferred_].lower ? best - move_margins_.begin()
                                                              : preferred_];
}

void RootMoveBounds::CatchUp() {
  const Position& position = game_.position();
  const Bounds ceiling = {-kMaxBoxes, solver_.Known(position).upper};
  for (size_t i = 0; i < moves_.size(); ++i) {
    move_margins_[i] = move_margins_[i].With(ceiling).With(solver_.Known(position, moves_[i]));
  }
  if (RecentAnalyses* const recent = solver_.recent_analyses())
    recent->Exchange(position, move_margins_);
  assert(std::ranges::all_of(move_margins_, &Bounds::IsValid));
}

void RootMoveBounds::Prefer(Edge move, int lower_bound) {
  preferred_ = std::ranges::lower_bound(moves_, move) - moves_.begin();
  move_margins_[preferred_].lower = std::max(move_margins_[preferred_].lower, lower_bound);
}

int RootMoveBounds::NextTarget(Bounds margin) const {
  assert(margin.IsValid() && !margin.IsExact());
  const int to_draw = -game_.LeadOfMover();
  for (const int target : {to_draw + 1, to_draw}) {
    if (!margin.Decides(target)) return target;
  }
  return std::clamp(0, margin.lower + 2, margin.upper);
}

void RootMoveBounds::Decide(int target) {
  const Position& position = game_.position();
  const auto [lower, upper] = solver_.Decide(position, target);
  for (Bounds& margin : move_margins_) margin.upper = std::min(margin.upper, upper);
  if (lower <= margin().lower) return;
  // The current move stays if it reaches the new bound, since it was chosen as a sensible move and
  // not merely as a sufficient one.
  if (solver_.Known(position, move()).lower >= lower) return Prefer(move(), lower);
  const std::optional<Edge> known = solver_.KnownMoveReaching(position, lower);
  Prefer(known ? *known : solver_.MoveReaching(position, lower), lower);
}

void RootMoveBounds::Solve() {
  while (!margin().IsExact()) Decide(NextTarget(margin()));
  Prefer(solver_.MoveReaching(game_.position(), margin().lower), margin().lower);
}

bool RootMoveBounds::TrySolve(uint64_t nodes) {
  return solver_.TryWithin(nodes, [&] { Solve(); });
}

void RootMoveBounds::TightenOuterBounds(uint64_t nodes) {
  const auto raise = [&] {
    while (!margin().IsExact()) Decide(margin().lower + 2);
  };
  const auto lower = [&] {
    while (!margin().IsExact()) Decide(margin().upper);
  };
  solver_.TryWithin(nodes / 2, raise);
  solver_.TryWithin(nodes / 2, lower);
}

void RootMoveBounds::SolveMoves(const std::function<void()>& after_step) {
  const auto solve_each_until = [&](auto is_settled) {
    for (uint64_t node_budget = kFirstMoveBudget; !std::ranges::all_of(move_margins_, is_settled);
         node_budget = std::min(2 * node_budget, kLastMoveBudget)) {
      for (size_t i = 0; i < moves_.size(); ++i) {
        Bounds& margin = move_margins_[i];
        if (is_settled(margin)) continue;
        solver_.TryWithin(node_budget, [&] {
          while (!is_settled(margin)) {
            margin = margin.With(solver_.Decide(game_.position(), moves_[i], NextTarget(margin)));
          }
        });
        if (node_budget > 16 * kFirstMoveBudget) after_step();
      }
    }
  };
  solve_each_until([&](Bounds margin) { return margin.DecidesWinner(game_.LeadOfMover()); });
  solve_each_until([](Bounds margin) { return margin.IsExact(); });
}

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/appraisal.h"

#include <algorithm>
#include <cassert>

namespace pegbox::boxes {
namespace {

// In nodes. Each round doubles it, and goes on from what the last left in the transpositions.
constexpr uint64_t kFirstEffort = 1 << 14;
// Each of the two outer bounds gets one part in this many of a round's effort.
constexpr uint64_t kOuterShare = 8;

}  // namespace

int NextTarget(const Game& game, Bounds margin) {
  assert(margin.IsValid() && !margin.IsExact());
  const Scores scores = game.scores();
  const int to_draw = scores.Of(Opponent(game.to_move())) - scores.Of(game.to_move());
  for (const int target : {to_draw + 1, to_draw}) {
    if (!margin.Show(target)) return target;
  }
  return std::clamp(0, margin.lower + 2, margin.upper);
}

Appraisal::Appraisal(const Game& game, Edge guess, Solver& solver)
    : game_(game), solver_(solver), margin_(solver.Known(game.position())), move_(guess) {
  assert(!game.IsOver());
  const Position& position = game.position();
  Bounds by_moves = solver.Known(position, guess);
  for (const Edge move : position.Undrawn()) {
    const Bounds known = solver.Known(position, move);
    if (known.lower > by_moves.lower) move_ = move;
    by_moves = {std::max(by_moves.lower, known.lower), std::max(by_moves.upper, known.upper)};
  }
  margin_ = {by_moves.lower, std::min(margin_.upper, by_moves.upper)};
  assert(margin_.IsValid());
}

void Appraisal::Decide(int target) {
  const Position& position = game_.position();
  const Bounds found = solver_.Decide(position, target);
  margin_.upper = std::min(margin_.upper, found.upper);
  if (found.lower <= margin_.lower) return;
  if (solver_.Known(position, move_).lower < found.lower) {
    const std::optional<Edge> known = solver_.KnownMoveReaching(position, found.lower);
    move_ = known ? *known : solver_.MoveReaching(position, found.lower);
  }
  margin_.lower = found.lower;
  assert(margin_.IsValid());
}

void Appraisal::Solve() {
  while (!margin_.IsExact()) Decide(NextTarget(game_, margin_));
}

void Appraisal::Tighten() {
  const auto raise = [&] {
    while (!margin_.IsExact()) Decide(margin_.lower + 2);
  };
  const auto lower = [&] {
    while (!margin_.IsExact()) Decide(margin_.upper);
  };
  for (uint64_t effort = kFirstEffort; !solver_.TryWithin(effort, [&] { Solve(); }); effort *= 2) {
    solver_.TryWithin(effort / kOuterShare, raise);
    solver_.TryWithin(effort / kOuterShare, lower);
  }
}

}  // namespace pegbox::boxes

// Proven bounds on the margin of each root move, which null-window searches tighten for as long as
// there is time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

// A position's margin is that of its best move, so all that is proven is kept as bounds on moves.
// Whenever the solver throws, the lower bound therefore has a move that secures it.
//
// The searches settle who wins before they settle by how much.
class RootMoveBounds {
 public:
  // Starts from what is known without work. The game is not over. `guess` is the move to play for
  // as long as no other is proven to secure more.
  RootMoveBounds(const Game& game, Edge guess, Solver& solver);

  Bounds margin() const;
  // A move that secures margin().lower. Once the margin is exact, this is the move that Predict()
  // would prefer.
  Edge move() const;
  // For each undrawn edge, lowest number first: the margin of a mover who starts with it.
  const std::vector<Bounds>& move_margins() const { return move_margins_; }

  // Makes margin() exact, or returns false after about `nodes` nodes.
  bool TrySolve(uint64_t nodes);
  // Spends half of `nodes` raising the lower bound step by step, and half lowering the upper bound.
  // Targets far from the true margin are the cheapest to decide, so even a position that is too
  // hard to solve gets some bounds.
  void TightenOuterBounds(uint64_t nodes);
  // Makes every move's margin exact. A hard move does not hold up the easy ones.
  // Calls `after_step` a few times a second.
  void SolveMoves(const std::function<void()>& after_step);

  // Merges in the bounds that the solver and RecentAnalyses know by now, and stores the result in
  // RecentAnalyses. Passes no checkpoint.
  void CatchUp();

 private:
  void Solve();
  // The target of the next null-window search, for a margin that is not yet exact.
  int NextTarget(Bounds margin) const;
  // Settles whether the margin reaches `target`.
  void Decide(int target);
  // Records that `move` secures `lower_bound`, and makes it win ties in move().
  void Prefer(Edge move, int lower_bound);

  const Game game_;
  Solver& solver_;
  std::vector<Edge> moves_;
  std::vector<Bounds> move_margins_;
  size_t preferred_ = 0;  // An index of both vectors.
};

}  // namespace pegbox::boxes

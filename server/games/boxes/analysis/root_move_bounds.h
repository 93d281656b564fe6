// Bounds on one game's margin and its moves' that tighten for as long as there is time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

// A position's margin is that of its best move, so all that is proven is kept as bounds on moves.
// Whenever the solver throws, the lower bound therefore has a move that secures it.
//
// Every question about who wins comes before any about by how much.
class RootMoveBounds {
 public:
  // Starts from what is known without work. The game is not over. `guess` is the move to play for
  // as long as no other is proven to secure more.
  RootMoveBounds(const Game& game, Edge guess, Solver& solver);

  Bounds margin() const;
  // It reaches margin().lower. Once that is exact, it is the one that Predict() would prefer.
  Edge move() const;
  // For each undrawn edge, lowest number first: the margin of a mover who starts with it.
  const std::vector<Bounds>& move_margins() const { return move_margins_; }

  // Makes the margin exact, by the shortest way, or returns false after about so many nodes.
  bool TrySolve(uint64_t nodes);
  // Works on the loosest bounds, which are the cheapest to improve. So a position that is too hard
  // to solve still gets some.
  void TightenOuterBounds(uint64_t nodes);
  // Makes every move's margin exact. A hard move does not hold up the easy ones.
  void SolveMoves();

  // Takes in what the solver and earlier calls know by now, and leaves the result to later calls.
  // Passes no checkpoint.
  void CatchUp();

 private:
  void Solve();
  // The next target to ask about, for a margin that is not yet exact.
  int NextTarget(Bounds margin) const;
  // Settles whether the margin reaches `target`.
  void Decide(int target);
  void Prefer(Edge move, int lower_bound);

  const Game game_;
  Solver& solver_;
  std::vector<Edge> moves_;
  std::vector<Bounds> move_margins_;
  size_t preferred_ = 0;  // An index of both.
};

}  // namespace pegbox::boxes

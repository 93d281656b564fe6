// Bounds on one game's margin that tighten for as long as there is time.
#pragma once

#include <optional>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

// The next target to ask about, when `margin` is not yet exact: first who wins, then by how much.
int NextTarget(const Game& game, Bounds margin);

// The lower bound rises only together with a move that secures it. So whenever the solver throws,
// what is here is proven and can be played.
class Appraisal {
 public:
  // Starts from what the solver knows without working. The game is not over. `guess` is the move
  // to play for as long as no other is proven to secure more.
  Appraisal(const Game& game, Edge guess, Solver& solver);

  Bounds margin() const { return margin_; }
  // It reaches margin().lower.
  Edge move() const { return move_; }

  // Makes the margin exact, by the shortest way.
  void Solve();
  // The same, but spends a part of the effort on the loosest bounds, which are the cheapest to
  // improve. So a position that is too hard to solve still gets some.
  void Tighten();

 private:
  // Settles whether the margin reaches `target`.
  void Decide(int target);

  const Game game_;
  Solver& solver_;
  Bounds margin_;
  Edge move_;
};

}  // namespace pegbox::boxes

// Follows a best line (a principal variation) to the end of the game, and notes what a player would
// notice in it.
#pragma once

#include <vector>

#include "server/games/boxes/analysis/solver.h"

namespace pegbox::boxes {

// As seen by the player who makes a line's first move.
enum class Side { kNobody, kMover, kOpponent };

// A first move, and then an optimal move at every turn. Among optimal moves, each player puts off
// an *opening* for as long as possible. Under the classic rule that is a move which opens a loop
// or a long chain, one of three boxes or more. Under the alternating rule it is any move that
// offers a box when none was on offer.
//
// The *endgame* begins with the first opening. Under the classic rule, the player who does not have
// to make it *has control*. Another best line may differ in all but its final score.
struct Line {
  std::vector<Edge> moves;
  // Who makes the first opening.
  Side opener = Side::kNobody;
  // The boxes that each side takes before the endgame.
  int early_boxes = 0;
  int opponents_early_boxes = 0;
  // The mover's lead in the boxes of the endgame.
  int endgame_lead = 0;
  // How many moves open a long chain. Loops do not count, as they do not in the long chain rule.
  int long_chains = 0;
  // How many boxes a double-deal hands back at the end of the line's first run of captures, or 0.
  // That run takes what is on offer before the first move, or else what the first move offers.
  int declined = 0;
};

// `margin` is the proven margin of `first_move`. Whatever the solver throws passes through.
Line BestLineAfter(const Position& position, Edge first_move, int margin, Solver& solver);

// Whether the move opens a chain of two at an end, which lets the opponent decline both boxes.
bool IsHalfHearted(const Position& position, Edge move);

}  // namespace pegbox::boxes

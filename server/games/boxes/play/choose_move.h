// A bot's move: the proven one when there is time, and otherwise a good one.
#pragma once

#include <cstdint>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"

namespace pegbox::boxes {

inline constexpr int kMinStrength = 1;
inline constexpr int kMaxStrength = 5;

struct Choice {
  Edge move;
  // The move is known to be optimal.
  bool proven;
  // Before the move.
  Outlook outlook;
};

// The position's undrawn edges if ChooseMove() will try to solve it, and otherwise 0: what to add
// to a Workload.
int UndrawnEdgesSolved(const Position& position, int strength);

// The move that the strongest bot plays when it can prove nothing.
Edge GuessMove(const Position& position);

// Takes any unfinished game, however many edges are undrawn. Catches OutOfTime, so it has a
// move even when the worker's first checkpoint throws that. `seed` settles the random choices.
Choice ChooseMove(const Game& game, int strength, uint64_t seed, Solver& solver);

}  // namespace pegbox::boxes

// A bot's move: the proven one when there is time, and otherwise a good one.
#pragma once

#include <cstdint>
#include <optional>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/play/style.h"

namespace pegbox::boxes {

inline constexpr int kMinStrength = 1;
inline constexpr int kMaxStrength = 5;

// How well the bot plays, on either of two scales. Both end at its best.
struct Level {
  static Level OfSkill(int skill) {
    return skill == kMaxSkill ? Level{kMaxStrength} : Level{0, skill};
  }

  // Exactly one of these is not 0.
  int strength;
  int skill = 0;
};

struct Choice {
  Edge move;
  // The move is known to be optimal.
  bool proven;
  // These two are before the move.
  Outlook outlook;
  std::optional<EstimatedResult> estimate;
};

// Whether ChooseMove() will try to solve the position, and whether it may search a tree.
bool TriesToSolve(const Position& position, Level level);
bool MayLookAhead(const Position& position, Level level);
// Whether such a tree may take more than a few milliseconds.
bool MayLookFarAhead(const Position& position, Level level);

// The move that the strongest bot plays when it can neither prove nor estimate anything.
Edge GuessMove(const Position& position);

// Takes any unfinished game, however many edges are undrawn. Catches OutOfTime, so it has a
// move even when the worker's first checkpoint throws that. `seed` settles the random choices.
Choice ChooseMove(const Game& game, Level level, uint64_t seed, Solver& solver);

}  // namespace pegbox::boxes

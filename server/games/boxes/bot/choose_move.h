// A bot's move: the proven one when there is time, and otherwise a good one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/bot/skill_parameters.h"

namespace pegbox::boxes {

struct Choice {
  Edge move;
  // The move is known to be optimal.
  bool proven;
  // The proven bounds and the estimate before the move.
  Outlook outlook;
  std::optional<EstimatedResult> estimate;
  // Time or memory ran out before the level had made its usual effort.
  bool cut_short;
};

// Whether ChooseMove() will try to solve the position, and whether it may search a tree.
bool TriesToSolve(const Position& position, const SkillParameters& skill);
bool MayLookAhead(const Position& position, const SkillParameters& skill);
// Whether such a tree may take more than a few milliseconds.
bool MayLookFarAhead(const Position& position, const SkillParameters& skill);

// The move that the strongest bot plays when it can neither prove nor estimate anything.
Edge GuessMove(const Position& position);

// Takes any unfinished game, however many edges are undrawn. Catches OutOfTime, so it has a
// move even when the worker's first checkpoint throws that. The same `seed` gives the same random
// choices.
Choice ChooseMove(const Game& game, const SkillParameters& skill, uint64_t seed, Solver& solver);
// Calls ChooseMove() until the turn passes or the game ends. A level that uses all its time does so
// on the first edge, whose search also covers the rest of the turn. Later edges may have no
// estimate.
std::vector<Choice> ChooseTurn(Game game, const SkillParameters& skill, uint64_t seed,
                               Solver& solver);

}  // namespace pegbox::boxes

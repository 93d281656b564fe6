// As much as can be proven of any position and its moves, in the time that there is.
#pragma once

#include <optional>
#include <vector>

#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/move_kind.h"

namespace pegbox::boxes {

struct MoveAnalysis {
  Edge move;
  MoveKind kind;
  Outlook outlook;  // After the move.
};

struct Analysis {
  Outlook outlook;
  // Every undrawn edge, best first as far as that is known. The first secures the bound that is
  // the worse one for the mover, and so is optimal once the outlook is proven.
  std::vector<MoveAnalysis> moves;
};

// Takes any position, and catches OutOfTime. `guess` is a sensible move, and is unset only when
// the game is over. Without `with_move_outlooks`, the other moves get only a brief look.
Analysis Analyze(const Game& game, std::optional<Edge> guess, bool with_move_outlooks,
                 Solver& solver);

}  // namespace pegbox::boxes

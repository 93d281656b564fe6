// Anytime analysis: proven bounds and estimates for a position of any size, and for its moves.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "server/games/boxes/analysis/anytime_search.h"
#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/rules/move_kind.h"

namespace pegbox::boxes {

struct MoveAnalysis {
  Edge move;
  MoveKind kind;
  // The proven bounds and the estimate after the move.
  Outlook outlook;
  std::optional<EstimatedResult> estimate;
};

struct Analysis {
  Outlook outlook;
  std::optional<EstimatedResult> estimate;
  // Every undrawn edge, best first as far as that is known. The first is optimal once the outlook
  // is proven, and secures any win or draw that the outlook proves for the mover. With no network,
  // the first move always secures the mover's worst-case bound.
  std::vector<MoveAnalysis> moves;
  // The first of those, and what follows: see AnytimeSearch::Line().
  std::vector<Edge> line;
  uint64_t nodes;
};

// Takes any position, and catches OutOfTime. `guess` is a sensible move, and is unset only when
// the game is over. Without `with_move_outlooks`, the other moves get only a small node budget.
// `on_progress` gets what is known at once, and then several times a second.
Analysis Analyze(const Game& game, std::optional<Edge> guess, bool with_move_outlooks,
                 Solver& solver, const std::function<void(const Analysis&)>& on_progress = nullptr);

}  // namespace pegbox::boxes

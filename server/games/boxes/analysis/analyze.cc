#include "server/games/boxes/analysis/analyze.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "server/games/boxes/analysis/appraisal.h"

namespace pegbox::boxes {
namespace {

// In nodes, for all the moves together: some milliseconds.
constexpr uint64_t kBriefLook = 1 << 14;

// Orders the moves that nothing proven tells apart: as the kinds are listed, but with those that
// ignore a box last.
int Appeal(MoveKind kind) {
  return -(kind == MoveKind::kIgnoresBox ? static_cast<int>(MoveKind::kOpensChain) + 1
                                         : static_cast<int>(kind));
}

std::vector<MoveAnalysis> MovesBestFirst(const Game& game, const Appraisal& appraisal) {
  const std::vector<MoveKind> kinds = KindsOf(game.position());
  std::vector<MoveAnalysis> moves;
  moves.reserve(kinds.size());
  for (const Edge move : game.position().Undrawn()) {
    const size_t i = moves.size();
    moves.push_back({move, kinds[i], Outlook::Of(game, appraisal.move_margins()[i])});
  }
  const Edge best = appraisal.move();
  const bool for_first = game.to_move() == Player::kFirst;
  std::ranges::stable_sort(moves, std::greater(), [&](const MoveAnalysis& move) {
    const auto [lowest, highest] = move.outlook;
    return std::tuple(move.move == best, for_first ? lowest : -highest,
                      for_first ? highest : -lowest, Appeal(move.kind));
  });
  return moves;
}

}  // namespace

Analysis Analyze(const Game& game, std::optional<Edge> guess, bool with_move_outlooks,
                 Solver& solver) {
  assert(guess.has_value() != game.IsOver());
  if (!guess) return {Outlook::Of(game, {0, 0}), {}};

  Appraisal appraisal(game, *guess, solver);
  if (solver.CanSolve(game.position())) {
    try {
      appraisal.Tighten();
      if (with_move_outlooks) {
        appraisal.SolveMoves();
      } else {
        solver.TryWithin(kBriefLook, [&] { appraisal.SolveMoves(); });
      }
    } catch (const OutOfTime&) {  // What is proven so far stands.
    }
    appraisal.CatchUp();
  }
  return {Outlook::Of(game, appraisal.margin()), MovesBestFirst(game, appraisal)};
}

}  // namespace pegbox::boxes

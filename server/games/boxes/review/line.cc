#include "server/games/boxes/review/line.h"

#include <cassert>

#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/move_kind.h"

namespace pegbox::boxes {
namespace {

bool IsOpening(Rules rules, MoveKind kind) {
  return kind == MoveKind::kOpensChain || kind == MoveKind::kOpensLoop ||
         (kind == MoveKind::kShortSacrifice && rules == Rules::kAlternating);
}

// The solver prefers captures and safe edges already. This also prefers a short sacrifice that
// cannot be declined to any move that can, so that nobody gives up control without need.
Edge NextMove(const Position& position, int margin, Solver& solver) {
  const Edge found = solver.MoveReaching(position, margin);
  const bool can_be_declined =
      position.rules == Rules::kClassic && position.BoxesOfferedBy(found) > 0 &&
      (IsOpening(position.rules, KindOf(position, found)) || IsHalfHearted(position, found));
  if (!can_be_declined) return found;
  for (const Edge move : position.Undrawn()) {
    if (KindOf(position, move) == MoveKind::kShortSacrifice && !IsHalfHearted(position, move) &&
        solver.Reaches(position, move, margin)) {
      return move;
    }
  }
  return found;
}

std::vector<Edge> PlayOut(Position position, Edge first_move, int margin, Solver& solver) {
  std::vector<Edge> moves = {first_move};
  moves.reserve(position.UndrawnCount());
  while (true) {
    const int won = position.BoxesWonBy(moves.back());
    margin = KeepsTurn(position.rules, won) ? margin - won : won - margin;
    position.drawn.Add(moves.back());
    if (position.UndrawnCount() == 0) return moves;
    moves.push_back(NextMove(position, margin, solver));
  }
}

int BoxesDeclined(Position position, const std::vector<Edge>& moves) {
  auto move = moves.begin();
  if (!HasBoxOnOffer(position)) position.drawn.Add(*move++);
  while (move != moves.end() && position.BoxesWonBy(*move) > 0) position.drawn.Add(*move++);
  if (move == moves.end() || KindOf(position, *move) != MoveKind::kDoubleDeal) return 0;
  return BoxesGivenBy(position, *move);
}

}  // namespace

Line BestLineAfter(const Position& position, Edge first_move, int margin, Solver& solver) {
  Line line = {.moves = PlayOut(position, first_move, margin, solver)};
  if (position.rules == Rules::kClassic) line.declined = BoxesDeclined(position, line.moves);

  Position now = position;
  bool movers_turn = true;
  for (const Edge move : line.moves) {
    const int won = now.BoxesWonBy(move);
    const MoveKind kind = won > 0 ? MoveKind::kCapture : KindOf(now, move);
    if (kind == MoveKind::kOpensChain) ++line.long_chains;
    if (line.opener == Side::kNobody && IsOpening(now.rules, kind)) {
      line.opener = movers_turn ? Side::kMover : Side::kOpponent;
    }
    if (line.opener == Side::kNobody) {
      (movers_turn ? line.early_boxes : line.opponents_early_boxes) += won;
    } else {
      line.endgame_lead += movers_turn ? won : -won;
    }
    if (!KeepsTurn(now.rules, won)) movers_turn = !movers_turn;
    now.drawn.Add(move);
  }
  assert(line.early_boxes - line.opponents_early_boxes + line.endgame_lead == margin);
  return line;
}

bool IsHalfHearted(const Position& position, Edge move) {
  return position.BoxesOfferedBy(move) == 1 &&
         KindOf(position, move) == MoveKind::kShortSacrifice && BoxesGivenBy(position, move) == 2;
}

}  // namespace pegbox::boxes

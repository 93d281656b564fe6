#include "server/games/pegs/analysis/solver.h"

#include <algorithm>
#include <functional>

#include "server/games/pegs/rules/reduced_rules.h"
#include "server/games/pegs/search/search.h"

namespace pegbox::pegs {
namespace {

// Leaves out one move, and every later one that is then illegal.
std::pair<std::vector<Move>, Outcome> Without(const Game& game, Board board,
                                              const std::vector<Move>& moves, size_t left_out) {
  std::vector<Move> kept;
  Outcome outcome = {board};
  for (size_t i = 0; i < moves.size(); ++i) {
    if (i == left_out || !outcome.board.Allows(moves[i])) continue;
    kept.push_back(moves[i]);
    outcome = {outcome.board.After(moves[i]), outcome.score + game.Points(moves[i])};
  }
  return {kept, outcome};
}

std::vector<Move> WithoutIdleMoves(const Game& game, Board board, const std::vector<Move>& moves,
                                   int score) {
  for (size_t i = 0; i < moves.size(); ++i) {
    const auto [kept, outcome] = Without(game, board, moves, i);
    if (outcome.score == score && game.MayStopOn(outcome.board)) {
      return WithoutIdleMoves(game, board, kept, score);
    }
  }
  return moves;
}

}  // namespace

Solver::Solver(const Game& game, const Resources& resources, Worker& worker)
    : game_(game), resources_(resources), worker_(worker) {}

Solver::~Solver() = default;

std::optional<int> Solver::Score(Board board) {
  if (resources_.table != nullptr) return resources_.table->Score(board);
  if (!search_) {
    search_ =
        std::make_unique<Search>(game_, resources_.scratch_bytes, worker_, resources_.account);
  }
  return search_->Score(board);
}

// Of the best jumps, one that needs no removal first.
Move Solver::BestJump(Board board, int score) {
  if (resources_.table == nullptr) return search_->BestJump(board, score);
  Move best = {};
  for (const Move jump : game_.shape().jumps()) {
    if (!PatternToJump(game_.rules(), jump).Matches(board.pegs)) continue;
    if (Score(board.After(jump)) != score - game_.Points(jump)) continue;
    best = jump;
    if (!board.Has(jump.to)) break;
  }
  return best;
}

std::vector<Move> Solver::Solution(Board board) {
  const std::optional<int> score = Score(board);
  if (!score) return {};

  std::vector<Move> moves;
  Board now = board;
  const auto play = [&](Move move) {
    moves.push_back(move);
    now = now.After(move);
  };
  for (int left = *score; left != 0 || !PatternToStop(game_).Matches(now.pegs);) {
    const Move jump = BestJump(now, left);
    if (now.Has(jump.to)) play({jump.to});
    play(jump);
    left -= game_.Points(jump);
  }
  const Board end = game_.goal().value_or(now);
  while (now != end) play({FirstCell(now.pegs & ~end.pegs)});
  return WithoutIdleMoves(game_, board, moves, *score);
}

std::vector<MoveValue> Solver::MoveValues(Board board) {
  std::vector<MoveValue> values;
  for (const Move move : game_.LegalMoves(board)) {
    if (const std::optional<int> rest = Score(board.After(move))) {
      values.push_back({move, game_.Points(move) + *rest});
    }
  }
  std::ranges::stable_sort(values, std::greater(), &MoveValue::score);
  return values;
}

}  // namespace pegbox::pegs

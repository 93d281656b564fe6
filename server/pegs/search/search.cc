#include "pegs/search/search.h"

namespace pegbox::pegs {

int Search::Best(Board board) {
  const Board key = symmetries_.Canonical(board);
  if (const auto proof = transpositions_.Find(key)) return proof->value;
  if (visits_++ % 1024 == 0) worker_.Checkpoint();
  int best = PatternToStop(game_).Matches(board.pegs) ? 0 : kUnreachable;
  for (const Move jump : game_.shape().jumps()) {
    if (!PatternToJump(game_.rules(), jump).Matches(board.pegs)) continue;
    best = std::max(best, game_.Points(jump) + Best(board.After(jump)));
  }
  transpositions_.Store(key, {best, true});
  return best;
}

Move Search::BestJump(Board board, int score) {
  return *std::ranges::find_if(game_.shape().jumps(), [&](Move jump) {
    return PatternToJump(game_.rules(), jump).Matches(board.pegs) &&
           game_.Points(jump) + Best(board.After(jump)) == score;
  });
}

}  // namespace pegbox::pegs

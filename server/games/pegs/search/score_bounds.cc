#include "server/games/pegs/search/score_bounds.h"

#include "server/games/pegs/search/bounds/jump_limit.h"
#include "server/games/pegs/search/bounds/score_range.h"

namespace pegbox::pegs {

Finding Finding::AtAGlance(const Game& game, Board board) {
  const JumpLimit limit(game);
  const int jumps = limit.MostJumps(board.peg_count(), limit.ClassOf(board));
  const Prices flat(game, {}, limit.is_exact());
  Finding finding;
  if (PatternToStop(game).Matches(board.pegs)) finding.lowest = 0;
  finding.LowerCeiling(ScoreRange(game, limit.is_exact()).Ceiling(flat.Bound(0, jumps), jumps));
  return finding;
}

}  // namespace pegbox::pegs

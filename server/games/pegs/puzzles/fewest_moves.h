// Looks for a solution of fewer moves, where a move is a run of jumps by one peg.
#pragma once

#include <cstddef>
#include <vector>

#include "server/games/pegs/puzzles/prover.h"

namespace pegbox::pegs {

// A beam search, a move at a time, which keeps the `width` most promising boards of each level. It
// replaces `solution`, which solves the board, if it finds a shorter one. Returns true if
// `solution` is then proven to be the shortest. Throws OutOfMemory if the budget refuses.
bool TryToShorten(Board board, size_t width, Prover& prover, const PuzzleResources& resources,
                  std::vector<Move>& solution);

}  // namespace pegbox::pegs

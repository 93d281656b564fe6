// Exact scores without a table: depth-first branch and bound.
#pragma once

#include <cstddef>
#include <optional>

#include "base/worker.h"
#include "pegs/reduced_rules.h"
#include "pegs/search/symmetry.h"
#include "pegs/search/transpositions.h"

namespace pegbox::pegs {

// For one thread. A search that a checkpoint stops keeps only what it had proven, and can go on.
class Search {
 public:
  // The game must outlive the search.
  Search(const Game& game, size_t max_bytes, Worker& worker)
      : game_(game), worker_(worker), symmetries_(game), transpositions_(max_bytes) {}

  std::optional<int> Score(Board board) { return ScoreIfReachable(Best(board)); }
  Move BestJump(Board board, int score);

 private:
  int Best(Board board);

  const Game& game_;
  Worker& worker_;
  Symmetries symmetries_;
  Transpositions transpositions_;
  unsigned visits_ = 0;
};

}  // namespace pegbox::pegs

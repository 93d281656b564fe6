// Exact scores by parallel depth-first branch and bound, on this thread and on any that are idle.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "server/base/worker.h"
#include "server/games/pegs/search/branch_and_bound.h"
#include "server/games/pegs/search/search_space.h"
#include "server/games/pegs/search/transpositions.h"

namespace pegbox::pegs {

// For one thread, which shares long searches with its worker's helpers. It keeps only what it has
// proven, so it can go on after a checkpoint has thrown.
class Search {
 public:
  // The game, and the account if there is one, must outlive the search.
  Search(const Game& game, size_t max_bytes, Worker& worker, MemoryAccount* account = nullptr);

  // The best total, or nothing when the goal cannot be reached.
  std::optional<int> Score(Board board);
  // Like Score(), but an unreachable goal gives kUnreachable. Returns nothing if the search runs
  // past about `visits` visits.
  std::optional<int> TryScore(Board board, uint64_t visits);
  // The board's score if that is above `floor`, and otherwise an upper bound of at most `floor`.
  // `ceiling` is a known upper bound on the score.
  int ScoreAbove(Board board, int floor, int ceiling);
  // The first jump of a line that earns `score`, the board's exact score. The board must be one on
  // which stopping scores less.
  Move BestJump(Board board, int score);

  const SearchSpace& space() const { return space_; }

  // The boards that this search's own thread has expanded.
  uint64_t visits() const { return own_.visits(); }

 private:
  // Runs `work`, which makes checkpoints. On MemoryRecalled, abandons `work` and shrinks the table.
  template <typename Work>
  void Attempt(Work work);
  // The root, with its ceiling lowered by the prices that suit it.
  std::pair<Node, Prices> PricedRoot(Board board, int ceiling);
  std::optional<int> ScoreAbove(const Node& root, int floor, const Prices& prices,
                                uint64_t limit = UINT64_MAX);

  const SearchSpace space_;
  Worker& worker_;
  Transpositions transpositions_;
  std::atomic<uint32_t> next_seed_ = 1;
  BranchAndBound own_;
};

}  // namespace pegbox::pegs

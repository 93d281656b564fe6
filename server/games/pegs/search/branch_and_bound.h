// One thread's part in a search: depth-first branch and bound over the reduced rules.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "server/base/worker.h"
#include "server/games/pegs/search/bounds/relaxation.h"
#include "server/games/pegs/search/jump_order.h"
#include "server/games/pegs/search/search_space.h"
#include "server/games/pegs/search/transpositions.h"

namespace pegbox::pegs {

// One search's goal and progress: find the root's score, if that is above a given floor. Any number
// of threads may share the task.
struct alignas(64) SearchTask {
  bool IsSettled() const { return ceiling <= to_beat; }

  const Node root;
  const Prices& prices;
  std::atomic<int> to_beat;  // The floor, or the best line above it that any thread has found.
  std::atomic<int> ceiling = root.ceiling;
};

// For one thread. It stores only what it has proven, so it can go on after a checkpoint has thrown.
class alignas(64) BranchAndBound {
 public:
  // Threads with different seeds try the jumps in different orders.
  BranchAndBound(const SearchSpace& space, Transpositions& transpositions, Worker& worker,
                 uint32_t seed);

  // The prices with the lowest ceiling for a root.
  Prices BestPrices(const Node& root);

  // Searches with randomised restarts. Returns once the task is settled, the transposition table
  // should grow, or a restart comes with visits() at `limit` or more.
  void Work(SearchTask& task, uint64_t limit = UINT64_MAX);

  uint64_t visits() const { return visits_; }

  // Counts a visit, and every so often calls the worker's checkpoint.
  void CountVisit();

 private:
  int Visit(Node node, const Prices& prices);
  int Expand(Node node, const Prices& inherited);
  std::span<Node> Children(const Node& node, const Prices& prices, const Flows& flows,
                           std::span<Node> room);
  void FoundLine(int score);
  bool ShouldStop() const { return task_->IsSettled() || transpositions_.ShouldGrow(); }

  const SearchSpace& space_;
  Transpositions& transpositions_;
  Worker& worker_;
  Relaxation relaxation_;
  JumpOrder order_;

  SearchTask* task_ = nullptr;
  // Alpha: a line from the root matters only if it scores more than this. Between restarts only
  // this thread's own lines raise it, which is what makes a value above it exact.
  int to_beat_ = 0;
  uint64_t visits_ = 0;
  uint64_t restart_at_ = 0;
};

}  // namespace pegbox::pegs

// Exact margins by search, for positions of up to 64 undrawn edges on any grid.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "server/base/worker.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/effort.h"
#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/transpositions.h"

namespace pegbox::boxes {

// For one thread, which shares a long search with its worker's helpers. Whatever the worker's
// checkpoints throw passes through.
class Search {
 public:
  Search(Transpositions& transpositions, Worker& worker)
      : transpositions_(transpositions), worker_(worker) {}

  int Margin(const Position& position);
  // Whether the margin is `target` or more.
  bool Reaches(const Position& position, int target);
  // The same if the transpositions know, and otherwise nothing.
  std::optional<bool> Peek(const Position& position, int target);

  // Runs `work`, or returns false once its searches have expanded about `nodes` nodes on this
  // thread. What they proved stays in the transpositions. Calls may nest.
  bool TryWithin(uint64_t nodes, const std::function<void()>& work);

  // How many nodes this thread has expanded, not counting its helpers'.
  uint64_t nodes() const { return effort_.nodes; }

 private:
  // Bounds on the margin. With `may_search` they show whether it reaches `target`; without, they
  // are only what is known already.
  Bounds Prove(const Position& position, int target, bool may_search);
  template <typename Rule>
  Bounds Prove(const Position& position, int target, bool may_search);
  void NumberEdgesOf(const Position& position);

  Transpositions& transpositions_;
  Worker& worker_;
  Effort effort_;

  // The numbering in use. It is kept for as long as it includes the positions asked about.
  std::optional<Graph> graph_;
  Rules rules_ = Rules::kClassic;
  std::optional<Transpositions::Lease> lease_;
};

}  // namespace pegbox::boxes

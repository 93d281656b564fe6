// Exact margins by MTD(f) over null-window alpha-beta, for positions of up to 64 links on any grid.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "server/base/worker.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/node_budget.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "server/games/boxes/search/search_aids.h"
#include "server/games/boxes/search/transpositions/transpositions.h"

namespace pegbox::boxes {

// For one thread, which shares a long search with its worker's helpers. Whatever the worker's
// checkpoints throw passes through.
class Search {
 public:
  Search(Transpositions& transpositions, Worker& worker, const SearchAids& aids = {})
      : transpositions_(transpositions), aids_(aids), worker_(worker) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { ReleaseSubgrid(); }

  // Whether the position is small enough to search. If it is, so is every one that can follow from
  // it.
  static bool Takes(const Position& position);

  // About how much of its thread's stack a search keeps resident, from a position with at most this
  // many undrawn edges.
  static size_t StackBytes(int undrawn);

  int Margin(const Position& position);
  // A null-window search: returns bounds that show whether the margin is `target` or more.
  Bounds Decide(const Position& position, int target);
  // What is known without searching. This one takes any position.
  Bounds Known(const Position& position);

  // Lets all the positions that follow from this one share their transpositions, in whichever order
  // they are asked about. Without this call, on a grid of over 64 edges, only the positions that
  // follow from the first one asked about would share.
  void Expect(const Position& position);

  // Runs `work`, or returns false once its searches have expanded about `nodes` nodes on this
  // thread. What they proved stays in the transpositions. Calls may nest.
  bool TryWithin(uint64_t nodes, const std::function<void()>& work);

  // How many nodes this thread and its helpers have expanded.
  uint64_t nodes() const { return node_budget_.nodes + helpers_nodes_; }

 private:
  // With a target, the bounds show whether the margin reaches it. Without, they are only what is
  // known already.
  Bounds Prove(const ReducedGraph& reduced, std::optional<int> target);
  template <typename Rule>
  Bounds Prove(const ReducedGraph& reduced, std::optional<int> target);
  // Chooses the Graph, the context and the kind of key for the position, keeping the current ones
  // where they fit.
  void NumberEdgesOf(const Position& position, const ReducedGraph& reduced);
  // Releases `subgrid_`. After enough work the transposition table keeps it, so that later searches
  // can reuse its entries.
  void ReleaseSubgrid();
  Context context() const;

  Transpositions& transpositions_;
  const SearchAids aids_;
  Worker& worker_;
  NodeBudget node_budget_;
  std::atomic<uint64_t> helpers_nodes_ = 0;

  // The numbering of edges in use. It is kept for as long as it includes the positions asked about.
  const Graph* graph_ = nullptr;
  std::optional<Graph> subgrid_graph_;
  Rules rules_ = Rules::kClassic;
  std::shared_ptr<const Transpositions::SubgridContext> subgrid_;
  uint64_t nodes_before_subgrid_ = 0;

  // Whether keys are taken under the symmetries. It is chosen for `viewed_`, and kept for the
  // positions that follow from it, so that they find its transpositions.
  bool with_images_ = true;
  std::optional<Position> viewed_;
};

}  // namespace pegbox::boxes

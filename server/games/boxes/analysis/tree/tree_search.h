// Estimates for a position that is too hard to solve, which improve for as long as there is time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/analysis/tree/search_tree.h"

namespace pegbox::boxes {

// A move, and its estimate for the player who makes it.
struct EstimatedMove {
  Edge move;
  Estimate estimate;
};

// Proving who wins takes about this many of the solver's nodes.
float CostOfProof(Rules rules, int attached_links);

// A Monte Carlo tree search (PUCT), in which the solver's network evaluates each new position and
// ranks its moves. The root can move, and what was found from one root serves the others.
//
// Once a node's visits have cost about as much as a proof would, the exact solver tries to prove
// who wins there, and a proof replaces the node's estimate. Proofs are kept by the solver; this
// class returns only estimates.
//
// For one thread. Whatever the solver's checkpoints throw passes through, and leaves the tree
// usable. Only Grow(), EstimateAllMoves() and MakeRoom() reach a checkpoint.
class TreeSearch {
 public:
  // The tree reserves memory from the solver in steps of this size.
  static constexpr size_t kBytesAtATime = size_t{64} << 10;
  // About how many of the solver's nodes take as long as a visit.
  static constexpr uint64_t kSolverNodesPerVisit = 64;
  // The root noise of a bot, which should not always play the same game.
  static constexpr float kTieBreak = 0.01F;

  struct Options {
    // Whether to call the exact solver, and to go on from a tree in its RecentAnalyses. Otherwise
    // the results do not depend on what the solver knew before.
    bool with_proofs = true;
    // Each root move gets a random bonus of up to `root_noise`, as a chance.
    float root_noise = 0;
    uint64_t seed = 0;
    // Whether the chances that it returns are corrected for the search's known bias.
    bool calibrated = true;
  };

  // The solver must have a network. The first root is as for SetRoot().
  TreeSearch(const Position& position, int lead, const Options& options, Solver& solver);
  TreeSearch(const TreeSearch&) = delete;
  TreeSearch& operator=(const TreeSearch&) = delete;
  ~TreeSearch();

  // Moves the root to an unfinished position of the same grid and rule. `lead` is the mover's lead
  // in the boxes already won.
  void SetRoot(const Position& position, int lead);
  // Tells the tree what is proven of the root's margin.
  void ApplyBounds(Bounds margin);

  // Adds the node after this undrawn edge, and returns the move's estimate.
  Estimate EstimateMove(Edge move);
  // Calls EstimateMove() on every undrawn edge, as far as memory allows.
  void EstimateAllMoves();
  // Runs `visits` simulations. Returns false, perhaps early, if the winner is proven or there is no
  // more memory. A large tree that fills its memory is pruned instead, and goes on growing.
  // It also stops once its proofs have taken `solver_nodes`.
  bool Grow(uint64_t visits, uint64_t solver_nodes = UINT64_MAX);
  // Reserves the memory that the tree uses, and a little more, or else prunes it. False if neither
  // is possible.
  bool MakeRoom();

  // The root's visits, including those of earlier searches.
  uint32_t visits() const { return root_branch_.next->visits; }
  // How many simulations this object has run.
  uint64_t simulations() const { return simulations_; }
  // The moves that the search compares, and those that EstimateMove() has added. The one to play
  // comes first, and is not always the one whose estimate is highest: that may be barely searched.
  std::vector<EstimatedMove> Ranking();
  // The root's estimate. Its chance can be higher than that of the move to play, since another move
  // may win where that one fails.
  Estimate estimate();
  // The play that the search expects after `first`, for as far as it has looked and for at most
  // `most` edges in all.
  std::vector<Edge> Line(Edge first, size_t most);

  // Leaves the most visited part of the tree in the solver's RecentAnalyses, for later calls.
  void Keep() &&;

 private:
  using Branch = SearchTree::Branch;
  using Node = SearchTree::Node;

  Position PositionOf(const Node& node) const { return {root_.grid, root_.rules, node.drawn}; }
  // The branch that plays `move`, or no move, and then the forced captures.
  static Branch BranchOf(const Position& from, std::optional<Edge> move);
  // An unexpanded node for the position that the branch leads to.
  Node After(const Node& from, const Branch& branch) const;
  SearchTree::Key KeyOf(const Node& node) const { return tree_->KeyOf(node.drawn, node.lead); }
  // Points `branch.next` at its node, which is created and expanded if it is new.
  void Attach(const Node& from, Branch& branch);
  // Gives the node its branches, and returns the network's estimate of it.
  Estimate Expand(Node& node);
  Estimate ExpandByNetwork(Node& node);
  Estimate ExpandOffer(Node& node);
  // Expands the node again, as this one of its mirror images.
  void Reorient(Node& node, const EdgeSet& drawn);
  // Points the node's branches at those of their nodes that the tree has, and counts their visits.
  void FindChildren(Node& node);

  // One simulation: selects by PUCT down to an unexpanded branch, expands it, and backs up.
  void Visit(Node& node);
  Branch& SelectByPuct(Node& node) const;
  static void BackUp(Node& node);
  // Calls the solver if the node has reached `visits_for_proof`.
  void ConsiderProof(Node& node);
  static void Settle(Node& node, Bounds margin);
  // The move that seems best among those that have been searched, if any has.
  std::optional<Edge> ExpectedMove(const Node& from);
  Estimate Calibrated(Estimate estimate) const;
  // The keys of the root, and of the positions that its moves lead to.
  std::vector<SearchTree::Key> KeysNearRoot() const;

  const Options options_;
  Solver& solver_;
  std::unique_ptr<SearchTree> tree_;
  size_t bytes_held_ = 0;
  uint64_t simulations_ = 0;

  Position root_;
  // What Calibrated() multiplies log-odds by, once the root is well searched.
  float sharpness_ = 1;
  // `root_` as a node that is not in the tree.
  Node start_ = {};
  // Leads from there to the root node, by taking any boxes that cannot be declined with profit.
  Branch root_branch_;
  // For each of the root node's branches.
  std::vector<float> root_noise_;
};

}  // namespace pegbox::boxes

// Estimates for a position that is too hard to solve, which improve for as long as there is time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/base/memory/pages.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/network/estimate.h"

namespace pegbox::boxes {

// A Monte Carlo tree search (PUCT), in which the solver's network evaluates each new position and
// ranks its moves. A position that several orders of moves reach is one node.
//
// Once a node's visits have cost about as much as a proof would, the exact solver tries to prove
// who wins there, and a proof replaces the node's estimate. Proofs are kept by the solver; this
// class returns only estimates.
//
// For one thread. Whatever the solver's checkpoints throw passes through, and leaves the tree
// usable.
class TreeSearch {
 public:
  // The tree reserves memory from the solver in steps of this size.
  static constexpr size_t kBytesAtATime = size_t{64} << 10;
  // About how many of the solver's nodes take as long as a visit.
  static constexpr uint64_t kSolverNodesPerVisit = 128;

  // Whether to call the exact solver. With kNone, the results do not depend on what the solver knew
  // before.
  enum class Proofs { kNone, kWherePossible };

  // The solver must have a network, and the game must not be over. `lead` is the mover's lead in
  // the boxes already won. `seed` seeds the root noise, which breaks near ties. Passes no
  // checkpoint.
  TreeSearch(const Position& position, int lead, uint64_t seed, Solver& solver,
             Proofs proofs = Proofs::kWherePossible);
  TreeSearch(const TreeSearch&) = delete;
  TreeSearch& operator=(const TreeSearch&) = delete;
  ~TreeSearch();

  // Adds the node after this undrawn edge, and returns the move's estimate for the mover. Passes no
  // checkpoint.
  Estimate EstimateMove(Edge move);
  // Calls EstimateMove() on every undrawn edge, for EstimateOf().
  void EstimateAllMoves();
  // Runs `visits` simulations. Returns false, perhaps early, if the winner is proven or there is no
  // more memory.
  bool Grow(uint64_t visits);
  // Frees the tree, but keeps the estimates of the root and its moves. The tree grows no more.
  void Freeze();

  Estimate estimate() const;
  // The current estimate of a move that EstimateMove() has added, and otherwise unset.
  std::optional<Estimate> EstimateOf(Edge move) const;
  // The move that seems best. It is in `avoid` only if every candidate is.
  Edge move(const EdgeSet& avoid = {}) const;

 private:
  struct Node;

  // An arc of the search graph: a move, and the captures that follow it. All its estimates are for
  // the player who chooses it.
  struct Branch {
    Node* next = nullptr;
    // The network's estimate of the move, used until `next` is expanded.
    Estimate guess = {};
    // PUCT's prior probability.
    float prior = 0;
    // A small random bonus, on the root's branches only.
    float root_noise = 0;
    uint32_t visits = 0;
    // The branch draws `edge`, if any. Then, if `takes_all`, every box on offer is taken. `gain` is
    // the chooser's net gain in boxes.
    std::optional<Edge> edge = {};
    bool takes_all = false;
    bool keeps_turn = false;
    int8_t gain = 0;

    Estimate estimate() const;
    bool IsSettled() const;
  };

  // A node's identity: the drawn edges, and the mover's lead in boxes won.
  struct State {
    EdgeSet drawn;
    int lead;

    bool operator==(const State&) const = default;
  };
  struct StateHash {
    size_t operator()(const State& state) const;
  };

  // Under the classic rule a node has no box on offer, and its branches cut links. Or else it has a
  // long chain or a loop on offer, and two branches: to take it all, and to hand back its end.
  struct Node {
    State state;
    std::pmr::vector<Branch> branches;
    Estimate own = {};  // The network's estimate, before any search.
    Estimate value = {};
    uint32_t visits = 1;
    // The visit count at which the solver next tries to prove this node.
    double visits_for_proof = 0;
    // Who wins is proven.
    bool settled = false;
  };

  struct Nodes {
    PageArena arena;
    std::pmr::unordered_map<State, Node, StateHash> by_state{&arena};
  };

  Position PositionOf(const State& state) const { return {root_.grid, root_.rules, state.drawn}; }
  // The branch from `root_` that plays `move`, or no move, and then the forced captures.
  Branch BranchOf(std::optional<Edge> move) const;
  // Points `branch.next` at its node, which is created and expanded if it is new.
  void Attach(const State& from, Branch& branch);
  // Evaluates the node with the network, and adds branches that cut links.
  void ExpandByNetwork(Node& node) const;
  // Adds the two branches of a node that has a long chain or a loop on offer.
  void ExpandOffer(Node& node);

  // One simulation: selects by PUCT down to an unexpanded branch, expands it, and backs up.
  void Visit(Node& node);
  static Branch& SelectByPuct(Node& node);
  void BackUp(Node& node) const;
  // Calls TryProof() if the node has reached `visits_for_proof`.
  void ConsiderProof(Node& node);
  void TryProof(Node& node, uint64_t solver_nodes);
  bool HasRoom();

  const Position root_;
  const int lead_;
  const Proofs proofs_;
  Solver& solver_;
  const Network& network_;
  // Null once the tree is frozen, when only a copy of its root node is left.
  std::unique_ptr<Nodes> nodes_;
  std::optional<Node> frozen_root_;
  size_t bytes_held_ = 0;
  // Leads from `root_` to the root node, by taking any boxes that cannot be declined with profit.
  Branch root_branch_;
  // One branch for each call of EstimateMove().
  std::vector<Branch> moves_;
};

}  // namespace pegbox::boxes

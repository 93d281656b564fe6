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

// A Monte Carlo tree search (PUCT), in which the solver's network judges each new position and
// ranks its moves. A position that several orders of moves reach is one node.
//
// A node that has been visited about as long as a proof would take is put to the solver, and a
// proof then replaces its estimate. The solver keeps the proofs; nothing here is one.
//
// For one thread. Whatever the solver's checkpoints throw passes through, and leaves it usable.
class TreeSearch {
 public:
  // It asks the solver for memory in steps of this size.
  static constexpr size_t kBytesAtATime = size_t{64} << 10;
  // About how many of the solver's nodes take as long as a visit.
  static constexpr uint64_t kSolverNodesPerVisit = 128;

  // With none, what it finds does not depend on what the solver knew before.
  enum class Proofs { kNone, kWherePossible };

  // The solver has a network, and the game is not over. `lead` is the
  // mover's in the boxes already won. `seed` settles the choice among moves that seem about equal.
  // Passes no checkpoint.
  TreeSearch(const Position& position, int lead, uint64_t seed, Solver& solver,
             Proofs proofs = Proofs::kWherePossible);
  TreeSearch(const TreeSearch&) = delete;
  TreeSearch& operator=(const TreeSearch&) = delete;
  ~TreeSearch();

  // For a mover who starts with this undrawn edge. Passes no checkpoint.
  Estimate Judge(Edge move);
  // Judges every undrawn edge, for EstimateOf().
  void JudgeMoves();
  // Returns false, perhaps early, if the result is settled or there is no more memory.
  bool Grow(uint64_t visits);
  // Gives back the memory, and keeps the estimates of the position and its moves. It grows no more.
  void Freeze();

  Estimate estimate() const;
  // The latest for a move that has been judged, and otherwise unset.
  std::optional<Estimate> EstimateOf(Edge move) const;
  // The move that seems best, and if there is a choice, not one to `avoid`.
  Edge move(const EdgeSet& avoid = {}) const;

 private:
  struct Node;

  // A way from one position to a node. All its estimates are for the player who chooses it.
  struct Branch {
    Node* next = nullptr;
    // Stands in for `next` until there is one.
    Estimate guess = {};
    // The share of the visits that it gets while nothing else tells the branches apart.
    float prior = 0;
    // A slight favour, which the seed gives to the first node's branches.
    float root_noise = 0;
    uint32_t visits = 0;
    // It draws this edge, if any, and then perhaps every box on offer is taken.
    std::optional<Edge> edge = {};
    bool takes_all = false;
    bool keeps_turn = false;
    int8_t gain = 0;

    Estimate estimate() const;
    bool IsSettled() const;
  };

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
    Estimate own = {};  // The network's.
    Estimate value = {};
    uint32_t visits = 1;
    // It is next put to the solver when it has had so many.
    double visits_for_proof = 0;
    // Who wins is proven.
    bool settled = false;
  };

  struct Nodes {
    PageArena arena;
    std::pmr::unordered_map<State, Node, StateHash> by_state{&arena};
  };

  Position PositionOf(const State& state) const { return {root_.grid, root_.rules, state.drawn}; }
  // From the root, by a move or by none.
  Branch BranchOf(std::optional<Edge> move) const;
  // Makes the branch's node, or finds it.
  void Attach(const State& from, Branch& branch);
  void AddCuts(Node& node) const;
  void AddAnswersToOffer(Node& node);

  // Follows the most urgent branches to one that has no node yet, and makes that.
  void Visit(Node& node);
  static Branch& SelectByPuct(Node& node);
  void BackUp(Node& node) const;
  void ConsiderProof(Node& node);
  void TryProof(Node& node, uint64_t solver_nodes);
  bool HasRoom();

  const Position root_;
  const int lead_;
  const Proofs proofs_;
  Solver& solver_;
  const Network& network_;
  // Null once the tree is frozen, when only a copy of its first node is left.
  std::unique_ptr<Nodes> nodes_;
  std::optional<Node> frozen_root_;
  size_t bytes_held_ = 0;
  // To the first node. It takes any boxes that nobody would leave.
  Branch trunk_;
  // For the undrawn edges that have been judged.
  std::vector<Branch> moves_;
};

}  // namespace pegbox::boxes

// The nodes of a Monte Carlo tree search, which may outlive the search and serve the next.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "server/base/memory/pages.h"
#include "server/games/boxes/network/estimate.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/rules/symmetry.h"

namespace pegbox::boxes {

// For one grid and rule, and one thread at a time. It is really a graph: a position is one node,
// whichever order of moves reaches it, and its mirror images are that node too.
class SearchTree {
 public:
  // Identifies a position and the mover's lead. It is a hash, which is enough for estimates.
  enum class Key : uint64_t {};

  struct Node;

  // A move, and the captures that follow it. Its estimates are for the player who chooses it.
  struct Branch {
    Estimate estimate() const {
      return next != nullptr ? next->value.Before(gain, keeps_turn) : guess;
    }
    bool IsSettled() const { return next != nullptr ? next->settled : settled; }

    Node* next = nullptr;
    // With `settled`, this stands in while there is no `next`. It is the network's estimate of the
    // move, or what was known of a node that has been pruned.
    Estimate guess = {};
    // PUCT's prior probability.
    float prior = 0;
    uint32_t visits = 0;
    // The branch draws `edge`, if any. Then, if `takes_all`, every box on offer is taken. `gain` is
    // the chooser's net gain in boxes.
    std::optional<Edge> edge = {};
    bool takes_all = false;
    bool keeps_turn = false;
    int8_t gain = 0;
    bool settled = false;
  };

  // Under the classic rule a node has no box on offer, and its branches cut links (see LinkGraph).
  // Or else it has a long chain or a loop on offer, and two branches: to take it all, and to hand
  // back its end.
  struct Node {
    // The one of its mirror images that the branches' edges belong to.
    EdgeSet drawn;
    // The mover's lead in the boxes already won.
    int8_t lead;
    // Who wins is proven, as in MCTS-Solver.
    bool settled = false;
    // It has been a root, and so has a branch for every link.
    bool has_all_branches = false;
    uint32_t visits = 1;
    std::span<Branch> branches = {};
    Estimate value = {};
    // The estimate that the node began with, and how many visits that counts as.
    Estimate initial = {};
    uint32_t initial_visits = 1;
    // The visit count at which the solver next tries to prove this node, and how many of its nodes
    // that attempt has had so far.
    float visits_for_proof = 0;
    float proof_nodes = 0;
    // The weight of the noisy-OR term in its backup: how far its moves win independently.
    float independence = 0;
  };

  SearchTree(const Grid& grid, Rules rules);

  bool Serves(const Position& position) const {
    return position.grid == grid_ && position.rules == rules_;
  }
  size_t bytes() const { return arena_.used_bytes(); }

  Key KeyOf(const EdgeSet& drawn, int lead) const;
  // Null if there is no such node.
  Node* Find(Key key);
  // There is no node with this key yet.
  Node& Add(Key key, const Node& node);
  // A copy that lives as long as the tree.
  std::span<Branch> Store(std::span<const Branch> branches);

  // A copy of about `max_bytes` at most, with the most visited nodes and those in `kept`. A branch
  // remembers the value of a node that it loses.
  std::unique_ptr<SearchTree> Pruned(size_t max_bytes, std::span<const Key> kept = {}) const;

 private:
  const Grid grid_;
  const Rules rules_;
  // For each edge, the number of its image under each symmetry. A box's edges on the border are
  // interchangeable, and share a number.
  std::vector<std::array<uint8_t, kMaxSymmetries>> images_;
  PageArena arena_;
  std::pmr::unordered_map<Key, Node> nodes_{&arena_};
};

}  // namespace pegbox::boxes

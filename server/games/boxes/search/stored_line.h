// How a search reads from and writes to a ProofStore.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "server/games/boxes/search/move_list.h"
#include "server/games/boxes/search/node_budget.h"
#include "server/games/boxes/search/proof_store.h"

namespace pegbox::boxes {

// The upper nodes on one thread's search path, from the root down. Each is looked up when the
// search enters it, and kept when it is decided if that took long.
//
// Now and then the whole path is kept too, with the nodes spent so far. A later search follows
// those counts to the place where this one stopped. Otherwise it could well begin to prove another
// move.
template <typename Rule>
class StoredLine {
 public:
  using Node = typename Rule::Node;

  // `store` may be null.
  StoredLine(Rule& rule, Transpositions& transpositions, ProofStore* store,
             const NodeBudget& budget)
      : rule_(rule), transpositions_(transpositions), store_(store), budget_(budget) {}

  bool Takes(const Node& node) const {
    return store_ != nullptr && node.Difficulty() >= kDifficulty;
  }

  // Narrows `known`, the node's bounds, by what is stored. Returns the nodes spent on it before.
  uint64_t Recall(const Node& node, KeyedBounds& known) { return Recall(KeyOf(node), known); }

  // Like Recall(), and adds the node to the path. `known` must last until Leave().
  uint64_t Enter(const Node& node, KeyedBounds& known) {
    std::string key = KeyOf(node);
    const uint64_t spent = Recall(key, known);
    steps_.push_back({std::move(key), &known, spent, budget_.nodes});
    return spent;
  }

  // `sufficient` is the move that decided the node, or null.
  void Leave(const Node& node, const Move* sufficient) {
    const Step& step = steps_.back();
    // A proven result is of little use without its move, however quickly that was proven.
    if (Keep(step) && sufficient != nullptr) {
      store_->Keep(KeyOf(rule_.After(node, sufficient->move_id)),
                   {sufficient->next.bounds, ProofStore::kNodesWorthKeeping});
    }
    steps_.pop_back();
  }

  // Recalls each move, and puts first one that reaches the target or else the one most worked on.
  void Resume(const Node& node, MoveList& moves, int target) {
    Move** first = moves.begin();
    uint64_t most = 0;
    for (Move*& move : moves) {
      uint64_t spent = Recall(rule_.After(node, move->move_id), move->next);
      if (move->bounds().Decides(target)) spent = move->bounds().lower >= target ? UINT64_MAX : 0;
      if (spent > most) first = &move;
      most = std::max(most, spent);
    }
    if (most > 0) std::rotate(moves.begin(), first, first + 1);
  }

  // To be called whenever the node count is a multiple of some smaller power of two.
  void Checkpoint() {
    if (budget_.nodes % kNodesPerPath != 0) return;
    for (const Step& step : steps_) Keep(step);
  }

 private:
  // A look-up takes as long as some ten nodes, and a node of this difficulty about a thousand.
  static constexpr int kDifficulty = 42;
  // About 60 ms.
  static constexpr uint64_t kNodesPerPath = 1 << 17;

  struct Step {
    std::string key;
    const KeyedBounds* known;
    uint64_t spent_before;
    uint64_t nodes_at_entry;
  };

  std::string KeyOf(const Node& node) const { return ProofStore::KeyOf(rule_.PositionOf(node)); }

  uint64_t Recall(const std::string& key, KeyedBounds& known) {
    const std::optional<ProofStore::Proof> proof = store_->Find(key);
    if (!proof) return 0;
    known.bounds = known.bounds.With(proof->bounds);
    transpositions_.Store(known, proof->nodes);
    return proof->nodes;
  }

  // Returns whether the step was worth keeping.
  bool Keep(const Step& step) {
    const uint64_t nodes = budget_.nodes - step.nodes_at_entry;
    if (nodes == 0 || step.spent_before + nodes < ProofStore::kNodesWorthKeeping) return false;
    store_->Keep(step.key, {step.known->bounds, step.spent_before + nodes});
    return true;
  }

  Rule& rule_;
  Transpositions& transpositions_;
  ProofStore* const store_;
  const NodeBudget& budget_;
  std::vector<Step> steps_;
};

}  // namespace pegbox::boxes

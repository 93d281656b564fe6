// A node's moves, each with what the transpositions know of it.
#pragma once

#include <algorithm>
#include <array>

#include "boxes/search/graph.h"
#include "boxes/search/node.h"
#include "boxes/search/transpositions.h"

namespace pegbox::boxes {

// Where a search takes place.
struct SearchSpace {
  const Graph& graph;
  Context context;
  Transpositions& transpositions;
};

template <typename Node>
struct Move {
  Node node;  // Where it leads.
  Payoff payoff;
  Transpositions::Slot slot;
  Bounds node_bounds;

  Bounds bounds() const { return payoff.Apply(node_bounds); }
};

// The moves of one stage that a search for `target` still has to decide.
template <typename Node>
class MoveList {
 public:
  // Every move is looked up before any is searched, since one is often known to reach the target
  // already. The look-ups trail the listing, which gives their buckets time to arrive from memory.
  MoveList(const SearchSpace& space, const Node& node, int stage, int target) {
    int count = 0;
    int looked_up = 0;
    const auto look_up_next = [&] {
      Move<Node>& move = storage_.moves[looked_up++];
      move.node_bounds = space.transpositions.Narrow(move.slot, move.node_bounds);
      if (!Settles(move.bounds(), target)) open_[size_++] = &move;
    };
    node.ForEachMove(space.graph, stage, [&](Payoff payoff, auto make) {
      if (payoff.fee != 0 && Settles(payoff.AtBest(target), target)) return true;
      Move<Node>& move = storage_.moves[count];
      move.payoff = payoff;
      make(move.node = node);
      move.node_bounds = move.node.KnownBounds();
      if (!Settles(move.bounds(), target)) {
        move.slot = space.transpositions.Locate(move.node.KeyIn(space.context));
        if (++count - looked_up > kLookUpLag) look_up_next();
      }
      return best_ < target;
    });
    while (looked_up < count && best_ < target) look_up_next();
  }
  MoveList(const MoveList&) = delete;
  MoveList& operator=(const MoveList&) = delete;

  // Of the moves that are decided: a lower bound that reaches the target, in which case the list is
  // cut short, or else an upper bound on them all.
  int best() const { return best_; }

  // Counts a move's bounds towards best(), if they show whether it reaches the target.
  bool Settles(Bounds bounds, int target) {
    if (!bounds.Show(target)) return false;
    best_ = std::max(best_, bounds.lower >= target ? bounds.lower : bounds.upper);
    return true;
  }

  int size() const { return size_; }
  Move<Node>** begin() { return open_.data(); }
  Move<Node>** end() { return open_.data() + size_; }

 private:
  static constexpr int kLookUpLag = 3;

  // Left uninitialised: most nodes use a small part of it.
  union Storage {
    Storage() {}
    std::array<Move<Node>, Graph::kMaxEdges> moves;
  } storage_;
  std::array<Move<Node>*, Graph::kMaxEdges> open_;
  int size_ = 0;
  int best_ = -kMaxBoxes;
};

}  // namespace pegbox::boxes

// The alternating rule, as the search sees it. A capture ends the turn, so there are no chains to
// take or hand back, and any edge may be the best.
#pragma once

#include <utility>

#include "boxes/search/graph.h"
#include "boxes/search/node.h"

namespace pegbox::boxes {

class AlternatingNode {
 public:
  // Edges that win a box, then those that offer none, then the rest.
  static constexpr int kStages = 3;

  // The position's own node, and a payoff that changes nothing but the point of view.
  static std::pair<AlternatingNode, Payoff> Settle(const Graph& graph, Bits undrawn) {
    AlternatingNode node;
    node.images_ = graph.ImagesOf(undrawn);
    node.edges_ = undrawn;
    node.boxes_ = graph.BoxesBeside(undrawn);
    for (int box = 0; box < graph.grid().box_count(); ++box)
      node.Mark(graph, static_cast<Box>(box));
    return {node, {0, 0}};
  }

  Bounds KnownBounds() const { return {-boxes_, boxes_}; }
  Key KeyIn(Context context) const { return {images_.Least(), static_cast<uint32_t>(context)}; }
  Bits edges() const { return edges_; }

  template <typename Wanted, typename Add>
  void ForEachMove(const Graph& graph, int stage, Wanted /*wanted*/, Add add) const {
    const Bits moves = graph.WithoutTwins(edges_);
    if (stage == 0) {
      AddMoves(graph, moves & winning_ & ~offering_, add);
      AddMoves(graph, moves & winning_ & offering_, add);
    } else {
      AddMoves(graph, moves & ~winning_ & (stage == 1 ? ~offering_ : offering_), add);
    }
  }

 private:
  template <typename Add>
  void AddMoves(const Graph& graph, Bits moves, Add add) const {
    for (; moves != 0; moves = WithoutLowest(moves)) {
      const Bits edge = Lowest(moves);
      int won = 0;
      for (const Box box : graph.BoxesOf(edge))
        won += (edges_ & graph.SidesOf(box)) == edge ? 1 : 0;
      AlternatingNode& next = add(Payoff{won, 0}) = *this;
      next.images_ -= graph.ImagesOfEdge(edge);
      next.edges_ ^= edge;
      next.boxes_ -= won;
      for (const Box box : graph.BoxesOf(edge)) next.Mark(graph, box);
    }
  }

  void Mark(const Graph& graph, Box box) {
    const Bits sides = edges_ & graph.SidesOf(box);
    if (HasOne(sides)) {
      winning_ |= sides;
      const Box other = graph.Across(sides, box);
      if (!HasTwo(edges_ & graph.SidesOf(other))) offering_ &= ~sides;
    }
    if (HasTwo(sides)) offering_ |= sides;
  }

  Images images_;      // Of edges_.
  Bits edges_ = 0;     // Undrawn.
  Bits winning_ = 0;   // Of those, the last sides of boxes,
  Bits offering_ = 0;  // and the last but one. These two only order the moves.
  int boxes_ = 0;      // Open.
};

}  // namespace pegbox::boxes

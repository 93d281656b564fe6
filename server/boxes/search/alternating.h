// The alternating rule, as the search sees it. A capture ends the turn, so there are no chains to
// take or hand back, and any edge may be the best.
#pragma once

#include <utility>

#include "boxes/search/graph.h"
#include "boxes/search/node.h"

namespace pegbox::boxes {

class AlternatingNode {
 public:
  // Edges that win a box, then the rest. In each, those that offer no box come first.
  static constexpr int kStages = 2;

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
  int Breadth() const { return Count(edges_); }

  template <typename Visit>
  void ForEachMove(const Graph& graph, int stage, Visit visit) const {
    const Bits kind = stage == 0 ? winning_ : ~winning_;
    for (const Bits part : {~offering_, offering_}) {
      for (Bits moves = graph.WithoutTwins(edges_) & kind & part; moves != 0;
           moves = WithoutLowest(moves)) {
        const Bits edge = Lowest(moves);
        const int won = BoxesWonBy(graph, edge);
        const auto make = [&](AlternatingNode& next) { next.Draw(graph, edge, won); };
        if (!visit(Payoff{won, 0}, make)) return;
      }
    }
  }

 private:
  int BoxesWonBy(const Graph& graph, Bits edge) const {
    int won = 0;
    for (const Box box : graph.BoxesOf(edge)) won += (edges_ & graph.SidesOf(box)) == edge ? 1 : 0;
    return won;
  }

  void Draw(const Graph& graph, Bits edge, int won) {
    images_ -= graph.ImagesOfEdge(edge);
    edges_ ^= edge;
    boxes_ -= won;
    for (const Box box : graph.BoxesOf(edge)) Mark(graph, box);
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

// The classic rule, as the search sees it.
//
// A box with two undrawn sides is part of a chain; one with more is a junction. A link is an edge,
// or a chain with the edges at its ends, that runs between junctions or to the outside:
//
//   outside --o--o-- J ----- J --o-- outside
//
// Drawing any edge of a link gives the opponent all its boxes, so a move here removes a whole link
// and its Payoff accounts for the captures. No node has a box waiting to be taken.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "boxes/search/graph.h"
#include "boxes/search/loose_parts.h"
#include "boxes/search/node.h"

namespace pegbox::boxes {

class ClassicNode {
 public:
  // Moves that give nothing, then moves that give boxes.
  static constexpr int kStages = 2;

  // The node that is left once every box on offer is taken, and the payoff of whoever offered them.
  static std::pair<ClassicNode, Payoff> Settle(const Graph& graph, Bits undrawn);

  Bounds KnownBounds() const {
    if (edges_ != 0 || loose_.ShortestShortChain() != 0) return {-boxes_, boxes_};
    const int controlled = loose_.ControlledValue();
    return {controlled >= 2 ? -controlled : -boxes_, std::min(-controlled, -boxes_ % 2)};
  }

  Key KeyIn(Context context) const {
    return {images_.Least(), loose_.Code() << kContextBits | static_cast<uint32_t>(context)};
  }

  int Breadth() const { return Count(edges_ & ~chained_); }

  template <typename Visit>
  void ForEachMove(const Graph& graph, int stage, Visit visit) const {
    if (stage == 0) {
      for (Bits safe = graph.WithoutTwins(edges_ & ~chained_); safe != 0;
           safe = WithoutLowest(safe)) {
        const Bits edge = Lowest(safe);
        const auto make = [&](ClassicNode& next) { next.Cut(graph, edge); };
        if (!visit(Payoff{0, 0}, make)) return;
      }
      return;
    }
    Gifts gifts;
    for (const Gift& gift : ListGifts(graph, gifts)) {
      const auto make = [&](ClassicNode& next) { next.Give(graph, gift); };
      if (!visit(Payoff{-gift.boxes, gift.fee}, make)) return;
    }
  }

 private:
  // A link with boxes in it, or a loose part, which has no edges here.
  struct Gift {
    Bits edges;
    std::array<Box, 2> ends;
    int8_t boxes;
    int8_t fee;
  };
  // A gift of boxes takes two edges or more.
  using Gifts = std::array<Gift, Graph::kMaxEdges / 2>;

  // Follows a chain from `edge` into `box` and on, adding to the gift, and returns where it ends:
  // a junction, the outside, or the first box again.
  Box Follow(const Graph& graph, Bits edge, Box box, Gift& gift) const;
  Gift LinkOf(const Graph& graph, Bits edge) const;
  // A link that returns to a junction of three leaves it one edge, so the link beyond goes too.
  void AddTail(const Graph& graph, Gift& link) const;
  // Those worth trying, the smallest first.
  std::span<const Gift> ListGifts(const Graph& graph, Gifts& gifts) const;

  void Give(const Graph& graph, const Gift& gift);
  void Cut(const Graph& graph, Bits edge) {
    edges_ ^= edge;
    images_ -= graph.ImagesOfEdge(edge);
    for (const Box end : graph.BoxesOf(edge)) Dissolve(graph, end);
  }
  void Remove(const Graph& graph, Bits edges);
  // Brings the node up to date with a box that may just have stopped being a junction.
  void Dissolve(const Graph& graph, Box box) {
    const Bits sides = edges_ & graph.SidesOf(box);
    const Bits chain_sides = sides & -static_cast<Bits>(HasTwo(sides));
    // Any other edge leads straight to a junction.
    const bool may_be_loose = (chain_sides != 0) & ((sides & ~chained_ & ~graph.border()) == 0);
    chained_ |= chain_sides;
    if (may_be_loose) DetachIfLoose(graph, box);
  }
  void DetachIfLoose(const Graph& graph, Box box);

  Images images_;     // Of edges_.
  Bits edges_ = 0;    // Undrawn, and in no loose part.
  Bits chained_ = 0;  // Of those, the ones beside a chain's box. Other bits mean nothing.
  LooseParts loose_;
  int boxes_ = 0;  // Open, loose parts included.
};

}  // namespace pegbox::boxes

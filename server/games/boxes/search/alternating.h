// The alternating rule, as the search sees it. A capture ends the turn, so there are no chains to
// take or hand back, and any edge may be the best.
#pragma once

#include <cassert>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "server/games/boxes/search/reduced_position.h"
#include "server/games/boxes/search/rule.h"

namespace pegbox::boxes {

// See rule.h for the interface. A MoveId is the number of the edge to draw.
class AlternatingRule {
 public:
  struct Node {
    Images images;   // Of `edges`.
    Bits edges = 0;  // Undrawn.
    // These two only order the moves.
    Bits winning = 0;   // The undrawn edges that would close a box.
    Bits offering = 0;  // Those that would draw a box's third side.
    int boxes = 0;      // Open.

    int Breadth() const { return Count(edges); }
    int Difficulty() const { return 2 * Breadth(); }
  };

  // No node is this broad, which turns OrderByOpenReplies() off. Under this rule the number of
  // open replies says little about whether a move is good.
  static constexpr int kBreadthWorthOrdering = Graph::kMaxEdges + 1;
  static constexpr bool kTakesAdvice = false;

  AlternatingRule(const Graph& graph, Context context) : graph_(graph), context_(context) {}

  Node Root(const ReducedGraph& reduced) const {
    const Bits undrawn = graph_.BitsOf(reduced.linked);
    Node node = {
        .images = graph_.ImagesOf(undrawn), .edges = undrawn, .boxes = graph_.BoxesBeside(undrawn)};
    for (int box = 0; box < graph_.grid().box_count(); ++box) Mark(node, static_cast<Box>(box));
    return node;
  }

  ReducedPosition PositionOf(const Node& node) const {
    return {graph_.PositionOf(node.edges, Rules::kAlternating), {}};
  }

  // The moves that win a box, first those that offer none in return.
  template <typename Visit>
  void ForEachLikelyMove(const Node& node, Visit visit) const {
    ForEachOf(node, node.winning & ~node.offering, visit);
    ForEachOf(node, node.winning & node.offering, visit);
  }

  // An offer costs little under this rule, and trying those first expands fewer nodes.
  template <typename Visit>
  void ForEachOtherMove(const Node& node, Visit visit) const {
    ForEachOf(node, ~node.winning & node.offering, visit);
    ForEachOf(node, ~node.winning & ~node.offering, visit);
  }

  Node After(Node node, MoveId move_id) const {
    const Bits edge = Bits{1} << move_id;
    assert((node.edges & edge) != 0);
    node.boxes -= BoxesWonBy(node, edge);
    node.images -= graph_.ImagesOfEdge(edge);
    node.edges ^= edge;
    for (const Box box : graph_.BoxesOf(edge)) Mark(node, box);
    return node;
  }

  void Describe(const Node& node, KeyedBounds& keyed) const {
    keyed = {node.images.KeyOf(node.edges, 0, context_), {-node.boxes, node.boxes}};
  }

  static int Ceiling(const Node& node) { return node.boxes; }

  void DescribeChild(const Node& node, MoveId move_id, KeyedBounds& keyed) const {
    const Bits edge = Bits{1} << move_id;
    const int boxes = node.boxes - BoxesWonBy(node, edge);
    Images images = node.images;
    images -= graph_.ImagesOfEdge(edge);
    keyed = {images.KeyOf(node.edges ^ edge, 0, context_), {-boxes, boxes}};
  }

 private:
  template <typename Visit>
  void ForEachOf(const Node& node, Bits kind, Visit visit) const {
    for (Bits moves = graph_.WithoutTwins(node.edges) & kind; moves != 0;
         moves = WithoutLowest(moves)) {
      visit(static_cast<MoveId>(NumberOfLowest(moves)), Payoff{BoxesWonBy(node, Lowest(moves)), 0});
    }
  }

  int BoxesWonBy(const Node& node, Bits edge) const {
    int won = 0;
    for (const Box box : graph_.BoxesOf(edge)) {
      won += (node.edges & graph_.SidesOf(box)) == edge ? 1 : 0;
    }
    return won;
  }

  // Updates `winning` and `offering` for the sides of one box.
  void Mark(Node& node, Box box) const {
    const Bits sides = node.edges & graph_.SidesOf(box);
    if (HasOne(sides)) {
      node.winning |= sides;
      const Box other = graph_.Across(sides, box);
      if (!HasTwo(node.edges & graph_.SidesOf(other))) node.offering &= ~sides;
    }
    if (HasTwo(sides)) node.offering |= sides;
  }

  const Graph& graph_;
  const Context context_;
};

}  // namespace pegbox::boxes

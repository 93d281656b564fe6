// The classic rule, as the search sees it.
//
// Drawing any edge of a link gives the opponent all its boxes, so a move here removes a whole link
// or loose part, and its Payoff accounts for the captures. No node has a box waiting to be taken.
#pragma once

#include <algorithm>
#include <cassert>
#include <type_traits>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/links.h"
#include "server/games/boxes/search/loose_parts.h"
#include "server/games/boxes/search/move_advisor.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "server/games/boxes/search/rule.h"

namespace pegbox::boxes {

// See rule.h for the interface. `View` is Images or NoImages: see keys.h.
template <typename View>
class ClassicRule {
 public:
  struct Node {
    Links<View> links;
    LooseParts loose;

    int Breadth() const { return Count(links.heads() & ~links.LongerThan(0)); }
    int Difficulty() const { return Breadth() + Count(links.heads() & ~links.LongerThan(2)); }
    int boxes() const { return links.boxes() + loose.boxes(); }
  };

  static constexpr int kBreadthWorthOrdering = std::is_same_v<View, Images> ? 16 : 12;
  static constexpr bool kTakesAdvice = true;

  ClassicRule(const Graph& graph, Context context) : store_(graph), context_(context) {}

  // The node that is left once every box on offer is taken.
  Node Root(const ReducedGraph& reduced) {
    LooseParts loose = reduced.loose;
    const Links links(store_, store_.graph().BitsOf(reduced.linked), loose);
    return {links, loose};
  }

  ReducedPosition PositionOf(const Node& node) const {
    return {store_.graph().PositionOf(node.links.edges(), Rules::kClassic), node.loose};
  }

  float ChanceOf(const MoveAdvisor::Advice& advice, MoveId move_id) const {
    if (move_id >= kLinkIds) return move_id == kOpenShortChain ? advice.of_short_chain : 0;
    float chance = 0;
    for (const Edge edge : store_.graph().EdgesOf(store_[move_id].edges))
      chance += advice.of_edges[Index(edge)];
    return chance;
  }

  // The safe moves, which give away no box.
  //
  // Those that break a piece off the rim of the graph come first: they leave the fewest junctions,
  // and loose parts look alike wherever they lie. That saves a quarter of the nodes in a middle
  // game. In a symmetric opening it can double them, so there the graph's own order stands.
  template <typename Visit>
  void ForEachLikelyMove(const Node& node, Visit visit) const {
    const Links<View>& links = node.links;
    const Bits inner = ~links.dead_ends();
    const Bits first = links.freeing() & inner;
    const Bits second = links.freeing() | (links.lengthening() & inner);
    const Bits third = links.lengthening() | inner;
    for (Bits safe = links.HeadsWorthCutting() & ~links.LongerThan(0); safe != 0;) {
      const Bits next =
          Lowest(std::is_same_v<View, Images>
                     ? safe
                     : FirstNotEmpty(safe & first, safe & second, safe & third, safe));
      safe ^= next;
      visit(static_cast<MoveId>(NumberOfLowest(next)), Payoff{0, 0});
    }
  }

  // The moves that give away boxes: one, then two, then more.
  template <typename Visit>
  void ForEachOtherMove(const Node& node, Visit visit) const {
    const auto& [links, loose] = node;
    const Bits heads = links.HeadsWorthCutting();
    for (Bits left = heads & links.LongerThan(0) & ~links.LongerThan(2); left != 0;) {
      const Bits next = Lowest(FirstNotEmpty(left & ~links.LongerThan(1), left));
      left ^= next;
      visit(links.At(next), Payoff{-store_[links.At(next)].boxes, 0});
    }
    if (const int boxes = loose.ShortestShortChain()) visit(kOpenShortChain, Payoff{-boxes, 0});
    for (Bits left = heads & links.LongerThan(2); left != 0; left = WithoutLowest(left)) {
      const Link<View>& link = store_[links.At(left)];
      const Link<View>* const tail = links.TailOf(store_, link);
      const int boxes = link.boxes + (tail != nullptr ? 1 + tail->boxes : 0);
      visit(links.At(left), Payoff{-boxes, kChainFee});
    }
    if (const int boxes = loose.ShortestLongChain())
      visit(kOpenLongChain, Payoff{-boxes, kChainFee});
    if (const int boxes = loose.ShortestLoop()) visit(kOpenLoop, Payoff{-boxes, kLoopFee});
  }

  Node After(const Node& node, MoveId move_id) {
    Node next = node;
    if (move_id < kLinkIds) {
      next.links.Cut(store_, store_[move_id], next.loose);
    } else {
      Open(move_id, next.loose);
    }
    assert(next.boxes() <= node.boxes());
    return next;
  }

  void Describe(const Node& node, KeyedBounds& keyed) const {
    const Links<View>& links = node.links;
    Describe(links.edges(), links.images(), links.boxes(), node.loose, keyed);
  }

  // Once every move gives away a long chain or a loop, that stays so. The opponent can then keep
  // control to the end, by handing back two boxes of each chain and four of each loop but the last.
  int Ceiling(const Node& node) const {
    const auto& [links, loose] = node;
    const bool has_quiet_move =
        (links.heads() & ~links.LongerThan(2)) != 0 || loose.ShortestShortChain() != 0;
    if (has_quiet_move || links.edges() == 0) return node.boxes();
    const auto [chains, most_loops] = links.PartsToCome(store_);
    const int handed_back =
        kChainFee * (chains + loose.LongChains() - 1) + kLoopFee * (most_loops + loose.Loops());
    return std::min(2 * handed_back - node.boxes(), -node.boxes() % 2);
  }

  [[gnu::always_inline]] void DescribeChild(const Node& node, MoveId move_id, KeyedBounds& keyed) {
    const Links<View>& links = node.links;
    if (move_id >= kLinkIds) {
      LooseParts loose = node.loose;
      Open(move_id, loose);
      return Describe(links.edges(), links.images(), links.boxes(), loose, keyed);
    }
    const Link<View>& link = store_[move_id];
    if ((link.edges & (links.freeing() | links.tangled())) != 0) {
      return (link.edges & links.tangled()) != 0 ? DescribeChildByMaking(node, move_id, keyed)
                                                 : DescribeChildByFreeing(node, link, keyed);
    }
    // The link's junction, or what that dissolves into, is left. So no bound is known.
    View images = links.images();
    images -= link.images;
    const int boxes = node.boxes() - link.boxes;
    keyed = {images.KeyOf(links.edges() ^ link.edges, node.loose.Code(), context_),
             {-boxes, boxes}};
  }

 private:
  // Any other MoveId is the link to cut.
  static constexpr MoveId kOpenShortChain = kLinkIds;
  static constexpr MoveId kOpenLongChain = kLinkIds + 1;
  static constexpr MoveId kOpenLoop = kLinkIds + 2;

  template <typename... Rest>
  static Bits FirstNotEmpty(Bits bits, Rest... rest) {
    if constexpr (sizeof...(rest) > 0) bits |= Where(bits == 0, FirstNotEmpty(rest...));
    return bits;
  }

  // Removes the loose part that the move opens.
  static void Open(MoveId move_id, LooseParts& loose) {
    if (move_id == kOpenShortChain) return loose.RemoveChain(loose.ShortestShortChain());
    if (move_id == kOpenLongChain) return loose.RemoveChain(loose.ShortestLongChain());
    loose.RemoveLoop(loose.ShortestLoop());
  }

  [[gnu::noinline]] void DescribeChildByMaking(const Node& node, MoveId move_id,
                                               KeyedBounds& keyed) {
    Describe(After(node, move_id), keyed);
  }

  // DescribeChild() for a cut that leaves a loose chain at one or both of the link's ends.
  [[gnu::noinline]] void DescribeChildByFreeing(const Node& node, const Link<View>& link,
                                                KeyedBounds& keyed) const {
    const Links<View>& links = node.links;
    LooseParts loose = node.loose;
    Bits edges = links.edges() ^ link.edges;
    View images = links.images();
    images -= link.images;
    int boxes = links.boxes() - link.boxes;
    for (const auto [box, edge] : link.ends) {
      const Bits sides = edges & store_.graph().SidesOf(box);
      if ((sides & ~links.dead_ends()) != 0 || !HasTwo(sides)) continue;
      const Link<View>& one = store_[links.At(sides)];
      const Link<View>& other = store_[links.At(WithoutLowest(sides))];
      const int length = one.boxes + other.boxes + 1;
      edges ^= one.edges | other.edges;
      images -= one.images + other.images;
      boxes -= length;
      loose.AddChain(length);
    }
    Describe(edges, images, boxes, loose, keyed);
  }

  void Describe(Bits edges, const View& images, int linked_boxes, const LooseParts& loose,
                KeyedBounds& keyed) const {
    const int boxes = linked_boxes + loose.boxes();
    keyed = {images.KeyOf(edges, loose.Code(), context_), {-boxes, boxes}};
    if (edges != 0 || loose.ShortestShortChain() != 0) return;
    const int controlled = loose.ControlledValue();
    keyed.bounds = {controlled >= 2 ? -controlled : -boxes, std::min(-controlled, -boxes % 2)};
    assert(keyed.bounds.IsValid());
  }

  LinkStore<View> store_;
  const Context context_;
};

}  // namespace pegbox::boxes

#include "boxes/search/classic.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

// The undrawn edges that are left once every box that can be taken has been.
Bits AfterCaptures(const Graph& graph, Bits undrawn) {
  for (Bits before = 0; before != undrawn;) {
    before = undrawn;
    for (int box = 0; box < graph.grid().box_count(); ++box) {
      const Bits sides = undrawn & graph.SidesOf(static_cast<Box>(box));
      if (HasOne(sides)) undrawn ^= sides;
    }
  }
  return undrawn;
}

// The fewest boxes that the mover can leave, having taken the rest, so as to end the turn; or 0.
// The boxes on offer form trees. One that hangs from what is left can be cut off with two boxes
// to go, and any other can be cut in the middle of its last four.
int FeeOnOffer(const Graph& graph, Bits undrawn, Bits left) {
  const auto stays = [&](Box box) {
    return box == Box::kOutside || (left & graph.SidesOf(box)) != 0;
  };
  const auto is_leaf = [&](Box box) { return HasOne(undrawn & graph.SidesOf(box)); };
  int fee = 0;
  for (Bits taken = undrawn & ~left; taken != 0; taken = WithoutLowest(taken)) {
    const auto [one, other] = graph.BoxesOf(Lowest(taken));
    if (is_leaf(one) || is_leaf(other)) continue;
    if (stays(one) || stays(other)) return kChainFee;
    fee = kLoopFee;
  }
  return fee;
}

}  // namespace

std::pair<ClassicNode, Payoff> ClassicNode::Settle(const Graph& graph, Bits undrawn) {
  ClassicNode node;
  node.edges_ = AfterCaptures(graph, undrawn);
  node.images_ = graph.ImagesOf(node.edges_);
  node.boxes_ = graph.BoxesBeside(node.edges_);
  const Payoff payoff = {node.boxes_ - graph.BoxesBeside(undrawn),
                         FeeOnOffer(graph, undrawn, node.edges_)};
  for (int box = 0; box < graph.grid().box_count(); ++box) {
    node.Dissolve(graph, static_cast<Box>(box));
  }
  return {node, payoff};
}

inline Box ClassicNode::Follow(const Graph& graph, Bits edge, Box box, Gift& gift) const {
  while (true) {
    edge = edges_ & graph.SidesOf(box) & ~edge;
    if (!HasOne(edge)) return box;
    ++gift.boxes;
    if ((gift.edges & edge) != 0) return box;
    gift.edges |= edge;
    box = graph.Across(edge, box);
  }
}

inline ClassicNode::Gift ClassicNode::LinkOf(const Graph& graph, Bits edge) const {
  Gift gift = {edge, graph.BoxesOf(edge), 0, 0};
  for (Box& end : gift.ends) end = Follow(graph, edge, end, gift);
  if (gift.ends[0] > gift.ends[1]) std::swap(gift.ends[0], gift.ends[1]);
  return gift;
}

inline void ClassicNode::AddTail(const Graph& graph, Gift& link) const {
  const Bits tail = edges_ & graph.SidesOf(link.ends[0]) & ~link.edges;
  if (!HasOne(tail)) return;
  ++link.boxes;
  link.edges |= tail;
  link.ends[1] = Follow(graph, tail, graph.Across(tail, link.ends[0]), link);
}

std::span<const ClassicNode::Gift> ClassicNode::ListGifts(const Graph& graph, Gifts& gifts) const {
  int count = 0;
  const auto insert = [&](const Gift& gift) {
    int i = count++;
    for (; i > 0 && gifts[i - 1].boxes > gift.boxes; --i) gifts[i] = gifts[i - 1];
    gifts[i] = gift;
  };

  for (Bits left = edges_ & chained_; left != 0;) {
    Gift link = LinkOf(graph, Lowest(left));
    left &= ~link.edges;
    if (link.ends[0] == link.ends[1]) AddTail(graph, link);
    link.fee = link.boxes >= kLongChain ? kChainFee : 0;
    const auto is_twin = [&](const Gift& other) {
      return other.ends == link.ends && other.boxes == link.boxes && link.fee == 0;
    };
    if (std::none_of(gifts.begin(), gifts.begin() + count, is_twin)) insert(link);
  }

  const auto insert_loose = [&](int boxes, int8_t fee) {
    if (boxes != 0) insert({0, {}, static_cast<int8_t>(boxes), fee});
  };
  insert_loose(loose_.ShortestShortChain(), 0);
  insert_loose(loose_.ShortestLongChain(), kChainFee);
  insert_loose(loose_.ShortestLoop(), kLoopFee);
  return std::span(gifts).first(count);
}

void ClassicNode::Give(const Graph& graph, const Gift& gift) {
  boxes_ -= gift.boxes;
  if (gift.edges != 0) {
    Remove(graph, gift.edges);
    for (const Box end : gift.ends) Dissolve(graph, end);
  } else if (gift.fee == kLoopFee) {
    loose_.RemoveLoop(gift.boxes);
  } else {
    loose_.RemoveChain(gift.boxes);
  }
}

inline void ClassicNode::Remove(const Graph& graph, Bits edges) {
  edges_ ^= edges;
  for (; edges != 0; edges = WithoutLowest(edges)) images_ -= graph.ImagesOfEdge(Lowest(edges));
}

void ClassicNode::DetachIfLoose(const Graph& graph, Box box) {
  const Bits edge = Lowest(edges_ & graph.SidesOf(box));
  Gift part = {edge, {}, 0, 0};
  const Box end = Follow(graph, edge, box, part);
  if (end == Box::kOutside) {
    if (Follow(graph, edge, graph.Across(edge, box), part) != Box::kOutside) return;
    boxes_ -= loose_.AddChain(part.boxes);
  } else if (HasTwo(edges_ & graph.SidesOf(end))) {
    loose_.AddLoop(part.boxes);
  } else {
    return;
  }
  Remove(graph, part.edges);
}

}  // namespace pegbox::boxes

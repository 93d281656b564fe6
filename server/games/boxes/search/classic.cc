#include "server/games/boxes/search/classic.h"

#include <algorithm>
#include <cassert>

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

std::pair<ClassicRule::Node, Payoff> ClassicRule::Settle(Bits undrawn) {
  const Graph& graph = store_.graph();
  const Bits left = AfterCaptures(graph, undrawn);
  Node node = {Links(graph, left), {}};
  const Payoff payoff = {node.boxes() - graph.BoxesBeside(undrawn),
                         FeeOnOffer(graph, undrawn, left)};
  for (int box = 0; box < graph.grid().box_count(); ++box) {
    node.links.Dissolve(store_, static_cast<Box>(box), node.loose);
  }
  return {node, payoff};
}

ClassicRule::Node ClassicRule::After(const Node& node, Step step) {
  Node next = node;
  if (step < LinkStore::kSize) {
    next.links.Cut(store_, store_[step], next.loose);
  } else if (step == kOpenShortChain) {
    next.loose.RemoveChain(node.loose.ShortestShortChain());
  } else if (step == kOpenLongChain) {
    next.loose.RemoveChain(node.loose.ShortestLongChain());
  } else {
    next.loose.RemoveLoop(node.loose.ShortestLoop());
  }
  assert(next.boxes() <= node.boxes());
  return next;
}

void ClassicRule::Describe(const Node& node, Prospect& prospect) const {
  const int boxes = node.boxes();
  prospect = {Key::Of(node.links.images().Least(), node.loose.Code(), context_), {-boxes, boxes}};
  if (!node.links.empty() || node.loose.ShortestShortChain() != 0) return;
  const int controlled = node.loose.ControlledValue();
  prospect.bounds = {controlled >= 2 ? -controlled : -boxes, std::min(-controlled, -boxes % 2)};
  assert(prospect.bounds.IsValid());
}

}  // namespace pegbox::boxes

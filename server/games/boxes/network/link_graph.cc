#include "server/games/boxes/network/link_graph.h"

#include <algorithm>
#include <cassert>

#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/search/loose_parts.h"
#include "server/games/boxes/search/runs.h"

namespace pegbox::boxes {
namespace {

LinkGraph::Link LinkOfRun(const Position& position, const Run& run) {
  Edge edge = *run.edges.begin();
  if (run.boxes == 2) {
    for (const Edge other : run.edges) {
      if (position.BoxesOfferedBy(other) == 2) edge = other;
    }
  }
  // A link that returns to its junction may bring down that box and the link beyond it.
  const int given = run.ReturnsToItsJunction() ? BoxesGivenBy(position, edge) : run.boxes;
  const int fee = run.is_loop ? kLoopFee : kChainFee;
  return {.edge = edge,
          .ends = {},
          .boxes = static_cast<uint8_t>(run.boxes),
          .is_loop = run.is_loop,
          .payoff = {-given, given >= kLongChain ? fee : 0}};
}

}  // namespace

LinkGraph::LinkGraph(const Position& position) {
  assert(position.rules == Rules::kAlternating || !HasBoxOnOffer(position));
  const EdgeSet undrawn = position.Undrawn();
  links.reserve(undrawn.size());
  junctions.reserve(position.grid.box_count());

  std::array<uint8_t, kMaxBoxes + 1> junction_of;
  junction_of.fill(kNoJunction);
  const auto add = [&](Link link, std::array<Box, 2> ends) {
    for (size_t end = 0; end < ends.size(); ++end) {
      link.ends[end] = kNoJunction;
      if (link.is_loop || ends[end] == Box::kOutside) continue;
      uint8_t& index = junction_of[Index(ends[end])];
      if (index == kNoJunction) {
        index = static_cast<uint8_t>(junctions.size());
        junctions.emplace_back();
      }
      link.ends[end] = index;
      junctions[index].links[junctions[index].degree++] = static_cast<uint8_t>(links.size());
    }
    open_boxes += link.boxes;
    links.push_back(link);
  };

  if (position.rules == Rules::kClassic) {
    ForEachRun(position.grid, undrawn,
               [&](const Run& run) { add(LinkOfRun(position, run), run.ends); });
  } else {
    for (const Edge edge : undrawn) {
      add({edge, {}, 0, false, {position.BoxesWonBy(edge), 0}}, position.grid.BoxesOf(edge));
    }
  }
  open_boxes += static_cast<int>(junctions.size());
  assert(open_boxes == position.OpenBoxes());
}

LinkGraph::LinkGraph(const ReducedPosition& position) : LinkGraph(position.linked) {
  const auto add = [&](int boxes, int fee) {
    links.push_back({Edge{},
                     {kNoJunction, kNoJunction},
                     static_cast<uint8_t>(boxes),
                     fee == kLoopFee,
                     {-boxes, fee}});
    open_boxes += boxes;
    return boxes;
  };
  LooseParts left = position.loose;
  while (const int boxes = left.ShortestShortChain()) left.RemoveChain(add(boxes, 0));
  while (const int boxes = left.ShortestLongChain()) left.RemoveChain(add(boxes, kChainFee));
  while (const int boxes = left.ShortestLoop()) left.RemoveLoop(add(boxes, kLoopFee));
}

int LinkGraph::AttachedLinks() const {
  return static_cast<int>(
      std::ranges::count_if(links, [](const Link& link) { return link.ends[0] != kNoJunction; }));
}

}  // namespace pegbox::boxes

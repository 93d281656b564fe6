// The classic rule, as the search sees it.
//
// Drawing any edge of a link gives the opponent all its boxes, so a move here removes a whole link
// or loose part, and its Payoff accounts for the captures. No node has a box waiting to be taken.
#pragma once

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/links.h"
#include "server/games/boxes/search/loose_parts.h"
#include "server/games/boxes/search/rule.h"
#include "server/games/boxes/search/skeleton.h"

namespace pegbox::boxes {

class ClassicRule {
 public:
  struct Node {
    Links links;
    LooseParts loose;

    int Breadth() const { return Count(links.HeadsWith(0)); }
    int boxes() const { return links.boxes() + loose.boxes(); }
  };

  static constexpr int kBreadthWorthOrdering = 16;

  ClassicRule(const Graph& graph, Context context) : store_(graph), context_(context) {}

  // The node that is left once every box on offer is taken.
  Node Root(const Skeleton& skeleton);

  // The safe moves, which give away no box.
  template <typename Visit>
  void ForEachLikelyMove(const Node& node, Visit visit) const {
    for (Bits safe = store_.graph().WithoutTwins(node.links.HeadsWith(0)); safe != 0;
         safe = WithoutLowest(safe)) {
      visit(static_cast<Step>(NumberOfLowest(safe)), Payoff{0, 0});
    }
  }

  // The moves that give away boxes: one, then two, then more.
  template <typename Visit>
  void ForEachOtherMove(const Node& node, Visit visit) const {
    const auto& [links, loose] = node;
    for (int boxes = 1; boxes < kLongChain; ++boxes) {
      for (Bits heads = links.HeadsWith(boxes); heads != 0; heads = WithoutLowest(heads)) {
        visit(links.At(heads), Payoff{-boxes, 0});
      }
      if (loose.ShortestShortChain() == boxes) visit(kOpenShortChain, Payoff{-boxes, 0});
    }
    for (Bits heads = links.HeadsWith(kLongChain); heads != 0; heads = WithoutLowest(heads)) {
      const Link& link = store_[links.At(heads)];
      const Link* const tail = links.TailOf(store_, link);
      const int boxes = link.boxes + (tail != nullptr ? 1 + tail->boxes : 0);
      visit(links.At(heads), Payoff{-boxes, kChainFee});
    }
    if (const int boxes = loose.ShortestLongChain())
      visit(kOpenLongChain, Payoff{-boxes, kChainFee});
    if (const int boxes = loose.ShortestLoop()) visit(kOpenLoop, Payoff{-boxes, kLoopFee});
  }

  Node After(const Node& node, Step step);

  void Describe(const Node& node, Prospect& prospect) const;

  void Foresee(const Node& node, Step step, Prospect& prospect) {
    if (step >= LinkStore::kSize || node.links.MayFreeMore(store_[step])) {
      return Describe(After(node, step), prospect);
    }
    const Link& link = store_[step];
    const int boxes = node.boxes() - link.boxes;
    prospect = {Key::Of(node.links.images().LeastWithout(link.images), node.loose.Code(), context_),
                {-boxes, boxes}};
  }

 private:
  // Any other step is the link to cut.
  static constexpr Step kOpenShortChain = LinkStore::kSize;
  static constexpr Step kOpenLongChain = LinkStore::kSize + 1;
  static constexpr Step kOpenLoop = LinkStore::kSize + 2;

  LinkStore store_;
  const Context context_;
};

}  // namespace pegbox::boxes

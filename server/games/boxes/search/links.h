// Under the classic rule: the part of a position that still has junctions.
//
// A box with two undrawn sides is part of a chain; one with more is a junction. A link is an edge,
// or a chain with the edges at its ends, that runs between junctions or from one to the outside:
//
//   outside --o--o-- J ----- J --o-- outside
//
// When a junction loses its third side it dissolves, and its two links become one.
#pragma once

#include <array>
#include <cstdint>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/loose_parts.h"

namespace pegbox::boxes {

struct Link {
  struct End {
    Box box;
    uint8_t edge;  // The number of the link's edge at that box.
  };

  End EndAwayFrom(Box box) const { return ends[ends[0].box == box ? 1 : 0]; }

  Images images;
  Bits edges;
  std::array<End, 2> ends;
  int boxes;
};

// The number of a link's only edge or, after those, of the box whose dissolving made it.
using LinkId = uint8_t;

// The links of one line of play, for all its nodes. A box dissolves only once in a line, so a
// node's links last until another move is made from one of the nodes before it.
class LinkStore {
 public:
  static constexpr int kSize = Graph::kMaxEdges + kMaxBoxes;

  explicit LinkStore(const Graph& graph);

  const Graph& graph() const { return graph_; }
  const Link& operator[](LinkId id) const { return links_[id]; }
  // Makes one link of the two that meet at `box`.
  LinkId Join(const Link& one, const Link& other, Box box);

 private:
  const Graph& graph_;
  std::array<Link, kSize> links_;
};

// Which links one node has.
class Links {
 public:
  // No box has just one of `edges`. What is loose among them goes to `loose`.
  Links(LinkStore& store, Bits edges, LooseParts& loose);

  bool empty() const { return edges_ == 0; }
  const Images& images() const { return images_; }

  // The lowest edge of each link with this many boxes. kLongChain stands for any more too.
  Bits HeadsWith(int boxes) const {
    const Bits enough = boxes == 0 ? heads_ : heads_ & longer_than_[boxes - 1];
    return boxes == kLongChain ? enough : enough & ~longer_than_[boxes];
  }
  // The link of the lowest of `edges`, which is at its head or at one of its ends.
  LinkId At(Bits edges) const { return link_at_[NumberOfLowest(edges)]; }

  // A link that returns to a junction of three leaves it one edge, so that the link beyond falls
  // with it. This is that link, or null.
  const Link* TailOf(const LinkStore& store, const Link& link) const {
    if (link.ends[0].box != link.ends[1].box) return nullptr;
    const Bits rest = SidesOf(store, link.ends[0].box) & ~link.edges;
    return HasOne(rest) ? &store[At(rest)] : nullptr;
  }

  // False only if the link has no tail, and cutting it leaves no part loose.
  bool MayFreeMore(const Link& link) const { return (link.edges & freeing_) != 0; }

  // Removes a link and its tail. What that leaves loose goes to `loose`.
  void Cut(LinkStore& store, const Link& link, LooseParts& loose);

  // How many boxes are in the links and their junctions.
  int boxes() const { return boxes_; }

 private:
  Bits SidesOf(const LinkStore& store, Box box) const {
    return edges_ & store.graph().SidesOf(box);
  }
  // Brings the links up to date with a box that may just have stopped being a junction.
  void Dissolve(LinkStore& store, Box box, LooseParts& loose);
  void Add(const LinkStore& store, LinkId id);
  void Remove(const Link& link);
  void MarkIfFreeing(Bits sides_of_junction);

  Images images_;  // Of edges_.
  std::array<LinkId, Graph::kMaxEdges> link_at_;
  Bits edges_;
  Bits heads_;  // The lowest edge of each link.
  // In the next three masks, only the bits of edges_ mean anything.
  // The edges of links that have more boxes than the index.
  std::array<Bits, kLongChain> longer_than_{};
  Bits dead_ends_;    // The edges of links that lead to no second junction.
  Bits freeing_ = 0;  // The edges of links for which MayFreeMore() is true.
  int boxes_;
};

}  // namespace pegbox::boxes

// Under the classic rule: the part of a position that still has junctions.
//
// A box with two undrawn sides is part of a chain; one with more is a junction. A link is an edge,
// or a chain with the edges at its ends, that runs between junctions or from one to the outside:
//
//   outside --o--o-- J ----- J --o-- outside
//
// A link to the outside is a dead end. When a junction loses its third side it dissolves, and its
// two links become one.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <utility>

#include "server/games/boxes/search/graph.h"
#include "server/games/boxes/search/loose_parts.h"

namespace pegbox::boxes {

// `View` is Images or NoImages: see keys.h.
template <typename View>
struct Link {
  struct End {
    Box box;
    uint8_t edge;  // The number of the link's edge at that box.
  };

  End EndAwayFrom(Box box) const { return ends[ends[0].box == box ? 1 : 0]; }

  [[no_unique_address]] View images;
  Bits edges;
  // The first end is at a junction. That end's edge is the link's head, which represents the link
  // in a set of links.
  std::array<End, 2> ends;
  int boxes;
};

// An index into a LinkStore: a Graph edge's number for a link of that one edge, or Graph::kMaxEdges
// plus the number of the box at which two links were joined.
using LinkId = uint8_t;
inline constexpr int kLinkIds = Graph::kMaxEdges + kMaxBoxes;

// Storage for the links of all the nodes on the current search path. A box dissolves only once in a
// line, so a node's links last until another move is made from one of the nodes before it.
template <typename View>
class LinkStore {
 public:
  explicit LinkStore(const Graph& graph) : graph_(graph) {
    for (int number = 0; number < graph.edge_count(); ++number) {
      const Bits edge = Bits{1} << number;
      const auto [one, other] = graph.BoxesOf(edge);
      const auto id = static_cast<LinkId>(number);
      assert(one != Box::kOutside);
      links_[id] = {View(graph.ImagesOfEdge(edge)),
                    edge,
                    {{{one, id}, {other, id}}},
                    graph.BoxesWithin(edge)};
    }
  }

  const Graph& graph() const { return graph_; }
  const Link<View>& operator[](LinkId id) const { return links_[id]; }

  // Makes one link of the two that meet at `box`, of which at most one is a dead end.
  LinkId Join(const Link<View>& one, const Link<View>& other, Box box) {
    const auto id = static_cast<LinkId>(Graph::kMaxEdges + Index(box));
    Link<View>& link = links_[id];
    const auto end = one.EndAwayFrom(box);
    const int place = end.box == Box::kOutside ? 1 : 0;
    link.ends[place] = end;
    link.ends[1 - place] = other.EndAwayFrom(box);
    link.images = one.images + other.images;
    link.edges = one.edges | other.edges;
    link.boxes = one.boxes + other.boxes + 1;
    return id;
  }

 private:
  const Graph& graph_;
  std::array<Link<View>, kLinkIds> links_;
};

// Which links one node has, and what cutting each would do.
template <typename View>
class Links {
 public:
  using Store = LinkStore<View>;

  // No box may have exactly one side among `edges`. Their loose chains and loops are added to
  // `loose`.
  Links(Store& store, Bits edges, LooseParts& loose)
      : images_(store.graph().ImagesOf(edges)),
        edges_(edges),
        heads_(edges),
        dead_ends_(store.graph().border()),
        boxes_(store.graph().BoxesBeside(edges)) {
    std::iota(link_at_.begin(), link_at_.end(), 0);
    for (Bits left = edges & store.graph().chains(); left != 0; left = WithoutLowest(left)) {
      Add(store, At(left));
    }
    for (int box = 0; box < store.graph().grid().box_count(); ++box) {
      Dissolve(store, static_cast<Box>(box), loose);
    }
  }

  Bits edges() const { return edges_; }
  const View& images() const { return images_; }
  // How many boxes are in the links and their junctions.
  int boxes() const { return boxes_; }

  // The link of the lowest of `edges`, which is at one of its ends.
  LinkId At(Bits edges) const { return link_at_[NumberOfLowest(edges)]; }
  Bits SidesOf(const Store& store, Box box) const { return edges_ & store.graph().SidesOf(box); }

  Bits heads() const { return heads_; }
  // The heads of the links that are not dominated: see DominatedAmong().
  Bits HeadsWorthCutting() const { return heads_ & ~dominated_; }

  // In the masks below, only the bits at the ends of links mean anything.

  // The links that have more than `boxes` boxes, for `boxes` from 0 to kLongChain - 1.
  Bits LongerThan(int boxes) const { return longer_than_[boxes]; }
  Bits dead_ends() const { return dead_ends_; }
  // The links whose cutting dissolves a junction that has another dead end (lengthening), or two
  // other dead ends, which then become a loose chain (freeing).
  Bits lengthening() const { return lengthening_; }
  Bits freeing() const { return freeing_; }
  // The links that DescribeChild() has no shortcut for. Includes every link whose cutting does more
  // than remove it and free the chains at its ends: one that returns to its own junction, or meets
  // such a link, or joins the same two as another does.
  Bits tangled() const { return tangled_; }

  // Cutting a link that returns to a junction of three sides leaves that box one side, so the
  // junction's other link is captured too. Returns that other link, the tail, or null.
  const Link<View>* TailOf(const Store& store, const Link<View>& link) const {
    if (link.ends[0].box != link.ends[1].box) return nullptr;
    const Bits rest = SidesOf(store, link.ends[0].box) & ~link.edges;
    return HasOne(rest) ? &store[At(rest)] : nullptr;
  }

  // However the links are cut: how many chains they fall into, and at most how many loops.
  //
  // The number of links minus the number of junctions falls by one with each chain, and is
  // unchanged by a loop. Each loop uses up a cycle that avoids the outside.
  std::pair<int, int> PartsToCome(const Store& store) const {
    std::array<uint8_t, kMaxBoxes> joined_to;
    std::iota(joined_to.begin(), joined_to.end(), 0);
    const auto group_of = [&](Box box) {
      int group = Index(box);
      while (joined_to[group] != group) group = joined_to[group];
      return group;
    };
    std::bitset<kMaxBoxes + 1> ends;
    int cycles = 0;
    for (Bits left = heads_; left != 0; left = WithoutLowest(left)) {
      const auto [first, last] = store[At(left)].ends;
      ends[Index(first.box)] = ends[Index(last.box)] = true;
      if (last.box == Box::kOutside) continue;
      const int group = group_of(first.box);
      const int other_group = group_of(last.box);
      cycles += group == other_group ? 1 : 0;
      joined_to[group] = static_cast<uint8_t>(other_group);
    }
    const auto junctions = static_cast<int>(ends.reset(Index(Box::kOutside)).count());
    return {Count(heads_) - junctions, std::min(cycles, junctions)};
  }

  // Removes a link and its tail. What that leaves loose goes to `loose`.
  void Cut(Store& store, const Link<View>& link, LooseParts& loose) {
    const auto [first, last] = link.ends;
    const Link<View>* const tail = TailOf(store, link);
    Remove(link);
    if (tail != nullptr) {
      Remove(*tail);
      --boxes_;
      return Dissolve(store, tail->EndAwayFrom(first.box).box, loose);
    }
    Dissolve(store, first.box, loose);
    if (last.box != first.box && last.box != Box::kOutside) Dissolve(store, last.box, loose);
  }

 private:
  // Brings the links up to date with a box that may just have stopped being a junction.
  void Dissolve(Store& store, Box box, LooseParts& loose) {
    const Bits sides = SidesOf(store, box);
    if (!HasTwo(sides)) return Mark(store, sides);

    const Link<View>& one = store[At(sides)];
    const Link<View>& other = store[At(WithoutLowest(sides))];
    if ((sides & ~dead_ends_) == 0) {
      loose.AddChain(one.boxes + other.boxes + 1);
      Remove(other);
    } else if (&one == &other) {
      loose.AddLoop(one.boxes + 1);
    } else {
      return Add(store, store.Join(one, other, box));
    }
    Remove(one);
    --boxes_;
  }

  void Remove(const Link<View>& link) {
    assert((link.edges & ~edges_) == 0 && link.boxes <= boxes_);
    images_ -= link.images;
    edges_ &= ~link.edges;
    heads_ &= ~link.edges;
    boxes_ -= link.boxes;
  }

  // Updates the masks for a new link that has at least one box.
  [[gnu::always_inline]] void Add(const Store& store, LinkId id) {
    const Link<View>& link = store[id];
    const Bits edges = link.edges;
    const auto [first, last] = link.ends;
    link_at_[first.edge] = link_at_[last.edge] = id;
    heads_ = (heads_ & ~edges) | Bits{1} << first.edge;
    for (int n = 0; n < kLongChain; ++n) longer_than_[n] |= Where(link.boxes > n, edges);
    for (Bits* marks : {&dominated_, &lengthening_, &freeing_, &tangled_}) *marks &= ~edges;

    const Bits here = SidesOf(store, first.box);
    if (last.box == Box::kOutside) {
      dead_ends_ |= edges;
      return Mark(store, here);
    }
    const Bits there = SidesOf(store, last.box);
    returning_ |= Where(first.box == last.box, edges);
    Bits beside = here & there & ~edges;
    const Bits chains = longer_than_[0] & ~dead_ends_ & ~edges;
    for (Bits left = Where((there & chains) != 0, here & chains); left != 0;
         left = WithoutLowest(left)) {
      beside |= Where((store[At(left)].edges & there) != 0, Lowest(left));
    }
    tangled_ |= Where(beside != 0, beside | edges);
    Mark(store, here);
    Mark(store, there);
  }

  // Updates the masks for the links of one junction. A dead end stays one, and keeps its length,
  // for as long as its junction lasts, so only `dominated_` ever has to be taken back.
  [[gnu::always_inline]] void Mark(const Store& store, Bits sides) {
    const Bits dead = sides & dead_ends_;
    const Bits onward = sides ^ dead;
    const Bits if_three = Where(HasTwo(WithoutLowest(sides)), sides);
    tangled_ |= Where((sides & returning_) != 0, sides);
    dominated_ &= ~dead;
    if (WithoutLowest(dead) == 0) {
      lengthening_ |= Where(dead != 0, if_three & onward);
      return;
    }
    lengthening_ |= if_three;
    freeing_ |= onward != 0 ? if_three & onward : if_three;
    dominated_ |= DominatedAmong(store, sides);
  }

  // Of a junction with several dead ends, those that are no better to cut than its shortest.
  //
  // Cutting a longer one instead gives away the difference in boxes, and leaves a position that
  // differs only by that many in one link. If that link is long either way, its length allows no
  // other move, and each box of it changes the margin by at most one. So nothing is gained.
  Bits DominatedAmong(const Store& store, Bits sides) const {
    const Bits dead = sides & dead_ends_;
    const Bits shortest = [&] {
      Bits best = Lowest(dead);
      for (Bits left = WithoutLowest(dead); left != 0; left = WithoutLowest(left)) {
        best = store[At(left)].boxes < store[At(best)].boxes ? Lowest(left) : best;
      }
      return best;
    }();
    const int least = store[At(shortest)].boxes;
    const Bits others = sides ^ shortest;
    const bool dissolves = HasTwo(others);
    Bits dominated = 0;
    for (Bits left = others & dead; left != 0; left = WithoutLowest(left)) {
      const int left_over = least + (dissolves ? 1 + store[At(others ^ Lowest(left))].boxes : 0);
      dominated |= Where(left_over >= kLongChain || store[At(left)].boxes == least, Lowest(left));
    }
    return dominated;
  }

  [[no_unique_address]] View images_;  // Of edges_.
  std::array<LinkId, Graph::kMaxEdges> link_at_;
  Bits edges_;
  Bits heads_;
  std::array<Bits, kLongChain> longer_than_{};
  Bits dead_ends_;
  Bits returning_ = 0;  // The links that return to their own junction.
  Bits dominated_ = 0;
  Bits lengthening_ = 0;
  Bits freeing_ = 0;
  Bits tangled_ = 0;
  int boxes_;
};

}  // namespace pegbox::boxes

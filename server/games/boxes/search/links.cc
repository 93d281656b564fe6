#include "server/games/boxes/search/links.h"

#include <cassert>
#include <numeric>

namespace pegbox::boxes {

LinkStore::LinkStore(const Graph& graph) : graph_(graph) {
  for (int number = 0; number < graph.edge_count(); ++number) {
    const Bits edge = Bits{1} << number;
    const auto [one, other] = graph.BoxesOf(edge);
    const auto id = static_cast<LinkId>(number);
    links_[id] = {
        graph.ImagesOfEdge(edge), edge, {{{one, id}, {other, id}}}, graph.BoxesWithin(edge)};
  }
}

inline LinkId LinkStore::Join(const Link& one, const Link& other, Box box) {
  const auto id = static_cast<LinkId>(Graph::kMaxEdges + Index(box));
  links_[id] = {one.images + other.images,
                one.edges | other.edges,
                {one.EndAwayFrom(box), other.EndAwayFrom(box)},
                one.boxes + other.boxes + 1};
  return id;
}

// A junction of three comes loose when it is cut off with two dead ends.
inline void Links::MarkIfFreeing(Bits sides_of_junction) {
  const Bits onward = sides_of_junction & ~dead_ends_;
  const Bits freeing = Where(onward == 0, sides_of_junction) | Where(HasOne(onward), onward);
  freeing_ |= Where(HasTwo(WithoutLowest(sides_of_junction)), freeing);
}

inline void Links::Add(const LinkStore& store, LinkId id) {
  const Link& link = store[id];
  const Bits edges = link.edges;
  const int boxes = link.boxes;
  const auto [first, last] = link.ends;
  const Bits here = SidesOf(store, first.box);
  const Bits there = SidesOf(store, last.box);

  heads_ &= ~WithoutLowest(edges);
  for (int n = 0; n < kLongChain; ++n) longer_than_[n] |= Where(boxes > n, edges);
  dead_ends_ |= Where(((dead_ends_ & edges) != 0) | (first.box == last.box), edges);

  // Two junctions can also come loose together, if two links join them. An edge is seen to be such
  // a second link, and any chain that leads on from both might be.
  const Bits chains_onward = longer_than_[0] & ~dead_ends_ & ~edges;
  const Bits parallel = (here & there) | Where((there & chains_onward) != 0, here & chains_onward);
  freeing_ = (freeing_ & ~edges) | parallel | Where(parallel != 0, edges);
  MarkIfFreeing(here);
  MarkIfFreeing(there);

  link_at_[first.edge] = link_at_[last.edge] = link_at_[NumberOfLowest(edges)] = id;
}

inline void Links::Remove(const Link& link) {
  assert((link.edges & ~edges_) == 0 && link.boxes <= boxes_);
  images_ -= link.images;
  edges_ &= ~link.edges;
  heads_ &= ~link.edges;
  boxes_ -= link.boxes;
}

Links::Links(LinkStore& store, Bits edges, LooseParts& loose)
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

void Links::Dissolve(LinkStore& store, Box box, LooseParts& loose) {
  const Bits sides = SidesOf(store, box);
  if (!HasTwo(sides)) return MarkIfFreeing(sides);

  const Link& one = store[At(sides)];
  const Link& other = store[At(WithoutLowest(sides))];
  if (&one == &other) {
    loose.AddLoop(one.boxes + 1);
  } else if (one.EndAwayFrom(box).box == Box::kOutside &&
             other.EndAwayFrom(box).box == Box::kOutside) {
    loose.AddChain(one.boxes + other.boxes + 1);
    Remove(other);
  } else {
    return Add(store, store.Join(one, other, box));
  }
  Remove(one);
  --boxes_;
}

void Links::Cut(LinkStore& store, const Link& link, LooseParts& loose) {
  const auto [first, last] = link.ends;
  const Link* const tail = TailOf(store, link);
  Remove(link);
  if (tail != nullptr) {
    Remove(*tail);
    --boxes_;
    return Dissolve(store, tail->EndAwayFrom(first.box).box, loose);
  }
  Dissolve(store, first.box, loose);
  if (last.box != first.box) Dissolve(store, last.box, loose);
}

}  // namespace pegbox::boxes

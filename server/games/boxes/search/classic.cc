#include "server/games/boxes/search/classic.h"

#include <algorithm>
#include <cassert>

namespace pegbox::boxes {

ClassicRule::Node ClassicRule::Root(const Skeleton& skeleton) {
  LooseParts loose = skeleton.loose;
  const Links links(store_, store_.graph().BitsOf(skeleton.linked), loose);
  return {links, loose};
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

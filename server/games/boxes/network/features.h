// The network's input: sparse one-hot features of a LinkGraph.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/games/boxes/network/link_graph.h"

namespace pegbox::boxes {

// The index of one feature, such as "a dead end of two boxes". A network has an embedding row for
// each, so a change to their numbering needs new weights.
using Feature = uint16_t;
inline constexpr int kFeatureCount = 640;

struct Features {
  explicit Features(const LinkGraph& graph);

  using OfPosition = std::array<Feature, 7>;
  using OfLink = std::array<Feature, 5>;

  OfPosition of_position;
  std::vector<OfLink> of_links;
};

}  // namespace pegbox::boxes

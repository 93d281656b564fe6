// Estimates that help a search to try a good move first. They change how long a proof takes, and
// never what it proves.
#pragma once

#include <array>

#include "server/games/boxes/search/reduced_position.h"

namespace pegbox::boxes {

// For the classic rule. Thread-safe.
class MoveAdvisor {
 public:
  // The chance that each move reaches a target.
  struct Advice {
    // A link's chance stands at one of its edges, and its other edges have 0.
    std::array<float, kMaxEdges> of_edges;
    // For opening the shortest loose chain, if that is short.
    float of_short_chain;
  };

  virtual ~MoveAdvisor() = default;

  // `target` has the parity of the margin. The position has a link.
  virtual Advice Advise(const ReducedPosition& position, int target) const = 0;
};

}  // namespace pegbox::boxes

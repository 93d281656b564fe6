// A position as a graph of links and junctions, which is all that a network sees of it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/reduced_position.h"
#include "server/games/boxes/search/rule.h"

namespace pegbox::boxes {

// The graph has no geometry, so it is alike on every grid and under every symmetry.
//
// Under the classic rule, links and junctions are those of search/links.h, and each loose chain or
// loop is a link with no junction. No box is on offer. Under the alternating rule every undrawn
// edge is a link, and every open box a junction.
struct LinkGraph {
  static constexpr uint8_t kNoJunction = kMaxBoxes;

  // Each link is also a move: the one that cuts it.
  struct Link {
    // The edge to draw. In a link of two boxes it is the middle one, which cannot be handed back.
    Edge edge;
    // Indexes of `junctions`. The first is kNoJunction only if both are.
    std::array<uint8_t, 2> ends;
    uint8_t boxes;
    bool is_loop;
    Payoff payoff;
  };

  struct Junction {
    // Indexes of `links`. One that returns to this junction is listed twice.
    std::array<uint8_t, 4> links;
    uint8_t degree;
  };

  explicit LinkGraph(const Position& position);
  // The loose parts come last, a short chain first of all. Their links have no `edge`.
  explicit LinkGraph(const ReducedPosition& position);

  // How many links have a junction. The time that a proof takes depends mostly on this.
  int AttachedLinks() const;

  std::vector<Link> links;
  std::vector<Junction> junctions;
  int open_boxes = 0;
};

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/limits.h"

#include <array>
#include <cstdint>

#include "server/games/boxes/search/reduced_graph.h"

namespace pegbox::boxes {
namespace {

// An upper bound on the position's links. It is much quicker than a ReducedGraph, which matters in
// a batch of 100,000.
//
// Each box with two sides left joins two edges into one link, and taking the boxes on offer adds no
// link. A link that counts twice uses two sides of one junction.
int MostLinks(const Position& position) {
  constexpr std::array<int, 5> kChangeBySidesDrawn = {2, 1, -1, 0, 0};
  std::array<uint8_t, kMaxBoxes + 1> sides_drawn{};
  for (const Edge edge : position.drawn) {
    for (const Box box : position.grid.BoxesOf(edge)) ++sides_drawn[Index(box)];
  }
  int links = position.UndrawnCount();
  for (int box = 0; box < position.grid.box_count(); ++box)
    links += kChangeBySidesDrawn[sides_drawn[box]];
  return links;
}

}  // namespace

bool IsWithinExactLimits(const Position& position) {
  if (position.UndrawnCount() <= kMaxUndrawn) return true;
  return position.rules == Rules::kClassic &&
         (MostLinks(position) <= kMaxLinks || ReducedGraph(position).links <= kMaxLinks);
}

}  // namespace pegbox::boxes

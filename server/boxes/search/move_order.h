// The order in which a search tries edges that look equally good.
#pragma once

#include <vector>

#include "boxes/grid.h"

namespace pegbox::boxes {

// From the centre outwards, with the border edges of one box side by side.
//
// The order is the same at every node on purpose: lines that differ early then meet again in the
// transpositions. Ordering by history or by the chains that a move makes expands more nodes.
std::vector<Edge> InSearchOrder(const Grid& grid, const EdgeSet& edges);

}  // namespace pegbox::boxes

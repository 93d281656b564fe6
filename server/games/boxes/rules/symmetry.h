// The symmetries of a grid: its reflections and rotations.
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// Symmetry 0 is the identity. Bit 0 mirrors left and right, bit 1 mirrors top and bottom, and bit 2
// then swaps rows and columns, which only a square allows.
inline constexpr int kMaxSymmetries = 8;

int SymmetryCount(const Grid& grid);
Box Image(const Grid& grid, int symmetry, Box box);
Edge Image(const Grid& grid, int symmetry, Edge edge);

// The one that stands for all rotations and reflections of a position: the least set of drawn edges
// on the grid that is no taller than it is wide. Proof files depend on this choice.
Position LeastImage(const Position& position);

}  // namespace pegbox::boxes

// Positions whose values were published or computed elsewhere, all under the classic rule.
#pragma once

#include <string>
#include <vector>

#include "tests/boxes/positions.h"

namespace pegbox::boxes {

struct KnownPosition {
  std::string name;
  Position position;
  int margin;
  uint64_t best_moves;  // Bit 0 is edge 0.
};

// The positions of data/NAME.txt.
std::vector<KnownPosition> KnownPositions(const std::string& name);

// The left and bottom borders are drawn.
Position IcelandicStart(const Grid& grid);
// The whole border is drawn.
Position SwedishStart(const Grid& grid);

}  // namespace pegbox::boxes

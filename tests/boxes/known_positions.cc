#include "tests/boxes/known_positions.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace pegbox::boxes {

std::vector<KnownPosition> KnownPositions(const std::string& name) {
  std::ifstream file(PEGBOX_KNOWN_POSITIONS "/" + name + ".txt");
  std::vector<KnownPosition> positions;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream fields(line);
    std::string label;
    int rows = 0;
    int columns = 0;
    uint64_t drawn = 0;
    int margin = 0;
    fields >> label >> rows >> columns >> std::hex >> drawn >> std::dec >> margin;
    uint64_t best_moves = 0;
    for (int edge = 0; fields >> edge;) best_moves |= uint64_t{1} << edge;
    const Position position = {Grid(rows, columns), Rules::kClassic, EdgeSet::FromMask(drawn)};
    positions.push_back({label, position, margin, best_moves});
  }
  if (positions.empty()) throw std::runtime_error("cannot read the positions of " + name);
  return positions;
}

Position IcelandicStart(const Grid& grid) {
  Position position = {grid, Rules::kClassic};
  for (int row = 0; row < grid.rows(); ++row) position.drawn.Add(grid.Vertical(row, 0));
  for (int column = 0; column < grid.columns(); ++column) {
    position.drawn.Add(grid.Horizontal(grid.rows(), column));
  }
  return position;
}

Position SwedishStart(const Grid& grid) {
  Position position = {grid, Rules::kClassic};
  for (const Edge edge : grid.edges()) {
    if (grid.BoxesOf(edge)[1] == Box::kOutside) position.drawn.Add(edge);
  }
  return position;
}

}  // namespace pegbox::boxes

// The positions of Dots and Boxes that `export` is asked to label. Bad input throws an Error of
// kInvalidArgument.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/cli/files/boxes_input.h"
#include "server/games/boxes/formats/position_list.h"

namespace pegbox::client {

// An indexed sequence of positions. Each depends only on its index, so that an export can resume
// anywhere.
struct PositionSource {
  std::string description;  // Differs whenever the positions or their ids do.
  uint64_t count;
  int most_edges;                                     // Of its largest grid.
  std::function<boxes::Position(uint64_t index)> at;  // Thread-safe.
  std::vector<std::string> ids = {};                  // One for each position, or none.
};

// Every position of the grid.
PositionSource WholeTable(const boxes::Position& empty);

// A range for the number of undrawn edges, including both ends.
struct UndrawnRange {
  // From such as "24" or "16..30".
  static UndrawnRange Parse(const std::string& text);

  int64_t least;
  int64_t most;
};

// `count` random positions. Each comes from playing GreedyMove() until the number of undrawn edges
// reaches a random value in the range.
PositionSource Sample(const boxes::Position& empty, int64_t count, UndrawnRange undrawn,
                      int64_t seed);

// A list of positions, or the end of each saved game.
PositionSource PositionsInFile(const BoxesInput& input);

}  // namespace pegbox::client

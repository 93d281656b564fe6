// The positions of Dots and Boxes that `export` is asked to label. Bad input throws an Error of
// kInvalidArgument.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/cli/boxes_input.h"
#include "server/games/boxes/formats/position_list.h"

namespace pegbox::client {

// The position at an index depends on nothing else, so that an export can resume anywhere.
struct PositionSource {
  std::string description;  // Differs whenever the positions or their ids do.
  uint64_t count;
  std::function<formats::PackedPosition(uint64_t index)> at;
  std::vector<std::string> ids = {};    // One for each position, or none.
  std::string legacy_description = {};  // The first release's description, where that differs.
};

// Every position of the grid.
PositionSource WholeTable(const boxes::Position& empty);

// `count` games, each played until `undrawn` edges are left.
PositionSource Sample(const boxes::Position& empty, int64_t count, int64_t undrawn, int64_t seed);

// A list of positions, or the end of a saved game. Only a run that may resume another needs the
// legacy description, which takes a further pass over the file.
PositionSource PositionsInFile(const BoxesInput& input, bool may_resume);

}  // namespace pegbox::client

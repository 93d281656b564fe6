// The positions of Dots and Boxes that `export` is asked to label.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/cli/commands/commands.h"
#include "server/games/boxes/formats/position_list.h"

namespace pegbox::client {

// A whole table has 2^edges or 2^cells rows.
inline constexpr int kMaxTableBits = 32;

// The position at an index depends on nothing else, so that an export can resume anywhere.
struct PositionSource {
  std::string description;  // Differs whenever the positions do.
  uint64_t count;
  std::function<formats::PackedPosition(uint64_t index)> at;
  std::vector<std::string> ids = {};  // One for each position, or none.
};

// From --all, --file or --sample.
PositionSource LoadPositions(const ExportOptions& options);

}  // namespace pegbox::client

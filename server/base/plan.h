// What a piece of work needs, known before it starts.
#pragma once

#include <cstddef>

namespace pegbox {

struct Plan {
  // Building the game's whole table is the cheapest way. Otherwise the solver needs no table.
  bool builds_table = false;
  // The work is bounded by some milliseconds, any table's building included.
  bool is_short = false;
  // The memory that the solver may take for itself while it works.
  size_t scratch_bytes = 0;
  // The solver takes that memory as it needs it, from a MemoryAccount, and can do with less.
  bool scratch_grows = false;
};

}  // namespace pegbox

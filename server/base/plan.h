// A solver's estimate, made before it starts, of the method and the memory that its work needs.
#pragma once

#include <cstddef>

namespace pegbox {

struct Plan {
  // Building the game's whole table is the cheapest way. Otherwise the solver needs no table.
  bool builds_table = false;
  // The work is known to take only milliseconds, including building any table.
  bool is_short = false;
  // The most working memory ("scratch") that the solver may use.
  size_t scratch_bytes = 0;
  // If set, the solver takes scratch on demand from a MemoryAccount, and can do with less.
  // Otherwise all of it is reserved in advance.
  bool scratch_grows = false;
};

}  // namespace pegbox

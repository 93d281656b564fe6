// How much searching a thread has done, and how much it may.
#pragma once

#include <cstdint>
#include <limits>

namespace pegbox::boxes {

// Counted in nodes expanded.
struct NodeBudget {
  uint64_t nodes = 0;
  uint64_t limit = std::numeric_limits<uint64_t>::max();
};

// Thrown by a search that has reached its limit.
struct OutOfNodes {};

}  // namespace pegbox::boxes

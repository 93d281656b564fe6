// The vector code that fills a table, compiled for every instruction set and chosen at run time.
#pragma once

#include <cstdint>
#include <span>

#include "pegs/table/recurrence.h"

namespace pegbox::pegs {

// How many scores a vector holds on the target in use.
int VectorLanes();

// Fills row `high | low` of `scores` for each of `lows`. The rows that they read must be finished,
// and the recurrence must have been made for VectorLanes().
void FillRows(const Recurrence& recurrence, uint64_t high, std::span<const uint32_t> lows,
              int32_t* scores);

}  // namespace pegbox::pegs

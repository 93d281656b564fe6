// The vector code that fills a table, compiled for every instruction set and chosen at run time.
#pragma once

#include <cstdint>

#include "server/games/pegs/table/recurrence.h"

namespace pegbox::pegs {

// How many scores a vector holds on the target in use.
int VectorLanes();

// Computes the run's scores. Lower levels must be finished, and the recurrence must have been made
// for VectorLanes().
void FillRun(const Recurrence& recurrence, const Layout& layout, const Run& run, int32_t* scores);

}  // namespace pegbox::pegs

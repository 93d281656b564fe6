// The vector code of a PricePool, compiled for every instruction set.
#pragma once

#include "server/games/pegs/search/bounds/price_pool.h"

namespace pegbox::pegs {

// The functions for the target in use.
PricePool::Kernel ChoosePriceKernel();

}  // namespace pegbox::pegs

// The soak's mix of calls. Each checks its outcome against the plain reference solvers.
#pragma once

#include <string>
#include <vector>

#include "tests/load/crowd.h"

namespace pegbox::load {

struct NamedTrial {
  std::string name;
  Trial trial;
};

// Takes some seconds, to solve the reference's tables.
std::vector<NamedTrial> SoakTrials();

}  // namespace pegbox::load

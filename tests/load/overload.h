// Measures what the server promises under load.
#pragma once

#include <string>
#include <vector>

namespace pegbox::load {

// The promise is kept when `measured` is at most `limit`.
struct Promise {
  std::string what;
  double measured;
  double limit;
  std::string unit;
};

// Each starts its own servers, and takes some seconds.
std::vector<Promise> LatencyWhenSaturated();
std::vector<Promise> PeakMemory();
std::vector<Promise> TimeToStop();

}  // namespace pegbox::load

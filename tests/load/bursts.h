// Crowds of HTTP calls that arrive together, each of which asks for far more than it sends.
#pragma once

#include <string>

#include "server/base/units.h"
#include "tests/load/requests.h"

namespace pegbox::load {

struct BurstResult {
  int answered = 0;
  int refused = 0;  // As UNAVAILABLE.
  Duration slowest_reply{};
  Duration slowest_health_check{};
};

// Sends the call on this many connections at once, and checks the server's health meanwhile.
BurstResult Burst(int port, const std::string& call, int callers);

// EvaluatePositions of 100,000 empty 3x3 grids, with the margin of each move.
std::string MoveMarginsCall(bool gzipped);
// AnalyzePosition of a 10x10 opening for 3 s.
std::string LargeAnalysisCall(Random& random);
// ReviewGame of a whole 10x10 game, with a deadline of 1 s.
std::string LargeReviewCall(Random& random);

}  // namespace pegbox::load

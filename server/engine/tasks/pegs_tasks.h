// Turns any question about peg solitaire into a task.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/engine/engine.h"
#include "server/games/pegs/analysis/solver.h"

namespace pegbox::engine {

// The boards that one call asks about.
struct PegsWork {
  pegs::Game game;
  std::vector<pegs::Board> boards;
  std::optional<Duration> time_limit = {};
};

// Makes a task that sets up a solver for the work, calls `solve` with it, and returns the result as
// the reply.
Task PegsTask(Engine& engine, PegsWork work,
              std::function<std::string(const PegsWork&, pegs::Solver&)> solve);

}  // namespace pegbox::engine

// Turns any question about the classic peg puzzle into a task.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/engine/engine.h"
#include "server/games/pegs/puzzles/prover.h"

namespace pegbox::engine {

struct PuzzleWork {
  Duration time_limit;
  // The game whose table, if it is in memory, makes the work a look-up.
  std::optional<pegs::Game> read_from = {};
  // Whether the answer needs neither a table nor a search, as when the board's position class rules
  // out the goal.
  bool needs_no_search = false;
  // The approximate memory that the reply's message holds: see Task::bytes.
  size_t bytes = 0;
};

// Makes a task that calls `solve` with tables, a memory budget and a worker, and returns the result
// as the reply.
Task PuzzleTask(Engine& engine, const PuzzleWork& work,
                std::function<std::string(const pegs::PuzzleResources&)> solve);

}  // namespace pegbox::engine

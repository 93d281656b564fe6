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
  // The work needs no search, even without a table.
  bool is_plain = false;
  // About what the reply holds.
  size_t bytes = 0;
};

// The task that returns what `solve` makes with resources that suit the work.
Task PuzzleTask(Engine& engine, const PuzzleWork& work,
                std::function<std::string(const pegs::PuzzleResources&)> solve);

}  // namespace pegbox::engine

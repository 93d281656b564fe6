// Turns any question about Dots and Boxes into a task.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/engine/engine.h"
#include "server/games/boxes/analysis/solver.h"

namespace pegbox::engine {

// How far past its positions some work reads.
enum class Lookahead { kNone = 0, kOneMove = 1, kToTheEnd = boxes::kMaxEdges };

// What the engine must know of the positions that one call asks about.
struct BoxesWork {
  boxes::Grid grid;
  boxes::Rules rules;
  // For each position that is to be solved, how many edges are undrawn.
  std::vector<uint8_t> undrawn;
  Lookahead lookahead;
  // About how many reads the work would make with a table.
  size_t reads = 1;
  // With one, the solver throws OutOfTime when it has passed.
  std::optional<Duration> time_limit = std::nullopt;
  // What the question and the answer hold, and the most that the reply takes.
  size_t bytes = 0;
  size_t reply_bytes = 0;
  // The positions that follow from those are solved too, as in a review.
  bool with_later_positions = false;
  // The solver gets a network, and memory for a tree search.
  bool with_estimates = false;
  // It is at least this slow, whatever is to be solved.
  WorkClass least_class = WorkClass::kLookUp;

  static BoxesWork On(const boxes::Position& position, Lookahead lookahead, size_t reads,
                      std::optional<Duration> time_limit = std::nullopt);
};

// The task that returns what `solve` makes with a solver that suits the work.
Task BoxesTask(Engine& engine, BoxesWork work, std::function<std::string(boxes::Solver&)> solve);

// The task for positions that may differ in grid and rule, sorted by their total. It calls `solve`
// once with the index of each, in any order, and returns what `finish` then makes.
Task BoxesBatchTask(Engine& engine, std::span<const boxes::Position> positions, Lookahead lookahead,
                    size_t reads, std::function<void(size_t, boxes::Solver&)> solve,
                    std::function<std::string()> finish);

}  // namespace pegbox::engine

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

// How many moves beyond the given positions the work needs values for.
enum class Lookahead { kNone = 0, kOneMove = 1, kToTheEnd = boxes::kMaxEdges };

// Describes one call's positions, so that the engine can classify the work and plan its memory.
struct BoxesWork {
  boxes::Grid grid;
  boxes::Rules rules;
  // For each position that is to be solved, how many edges are undrawn.
  std::vector<uint8_t> undrawn;
  Lookahead lookahead;
  // About how many reads the work would make with a table.
  size_t reads = 1;
  // If set, the solver throws OutOfTime once this time has passed.
  std::optional<Duration> time_limit = std::nullopt;
  // As Task::bytes and Task::reply_bytes, not counting the solver's own memory.
  size_t bytes = 0;
  size_t reply_bytes = 0;
  // Whether later positions of the same game are solved too, as in a review.
  bool with_later_positions = false;
  // Whether the solver gets memory for a tree search, and a network even for short work.
  bool with_estimates = false;
  // The work gets at least this class, even if no position needs solving.
  WorkClass min_work_class = WorkClass::kLookUp;

  // Describes work on a single position.
  static BoxesWork On(const boxes::Position& position, Lookahead lookahead, size_t reads,
                      std::optional<Duration> time_limit = std::nullopt);
};

// Makes a task that sets up a solver for the work, calls `solve` with it, and returns the result as
// the reply.
Task BoxesTask(Engine& engine, BoxesWork work, std::function<std::string(boxes::Solver&)> solve);

// Describes work that needs only a neural network.
struct EstimateWork {
  boxes::Rules rules;
  // About how many links the network will evaluate, in all positions and visits.
  size_t links;
  size_t tree_bytes;
  // As in Task.
  size_t bytes;
  size_t reply_bytes;
};

// Like BoxesTask(), with a solver that can estimate and cannot prove.
Task EstimateTask(Engine& engine, const EstimateWork& work,
                  std::function<std::string(boxes::Solver&)> solve);

// Makes a task for positions that may differ in grid and rule, classified by their total cost. The
// task calls `solve` once with each position's index, in any order, and returns the result of
// `finish` as the reply.
Task BoxesBatchTask(Engine& engine, std::span<const boxes::Position> positions, Lookahead lookahead,
                    size_t reads, std::function<void(size_t, boxes::Solver&)> solve,
                    std::function<std::string()> finish);

}  // namespace pegbox::engine

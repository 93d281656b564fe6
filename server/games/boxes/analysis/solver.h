// Exact margins by the cheapest method that applies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "server/base/worker.h"
#include "server/games/boxes/analysis/plan.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/transpositions.h"
#include "server/games/boxes/table/table.h"

namespace pegbox::boxes {

class Endgame;
class Search;

// What a solver may use. It owns none of it.
struct Resources {
  // The table of the positions' grid and rule, or null.
  const Table* table = nullptr;
  // May be null when there is a table, or when the plan is short.
  Transpositions* transpositions = nullptr;
  size_t scratch_bytes = 0;
};

// Answers the questions of one call, and keeps what one answer can lend to the next. Cheap to make.
// For one thread. Whatever the worker's checkpoints throw passes through.
//
// A position has at most kMaxUndrawn undrawn edges.
class Solver {
 public:
  Solver(const Resources& resources, Worker& worker);
  ~Solver();

  bool has_table() const { return resources_.table != nullptr; }

  // Throws when the work must stop. Callers that ask many quick questions call it now and then.
  void Checkpoint() { worker_.Checkpoint(); }

  int Margin(const Position& position);
  // Whether the margin is `target` or more, which a search settles sooner than the margin itself.
  bool Reaches(const Position& position, int target);

  // The same two questions, when the mover starts with `move`.
  int MarginOf(const Position& position, Edge move);
  bool Reaches(const Position& position, Edge move, int target);

  // A move that reaches `target`, which the position does. Among those: a capture, then an edge
  // that offers no box.
  Edge MoveReaching(const Position& position, int target);

  // Runs `work`, which uses this solver, and returns true; or returns false once its searches have
  // expanded about `nodes` nodes. What they proved is kept for the next try.
  bool TryWithin(uint64_t nodes, const std::function<void()>& work);

 private:
  // The margin from a table or an endgame, or nothing when search is the cheapest method.
  std::optional<int> LookUp(const Position& position);
  Search& search();

  Resources resources_;
  Worker& worker_;
  std::unique_ptr<Endgame> endgame_;
  std::unique_ptr<Search> search_;
};

}  // namespace pegbox::boxes

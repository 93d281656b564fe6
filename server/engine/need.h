// Sorts the work on one game into its class, and gets it a table or working space.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>

#include "engine/engine.h"

namespace pegbox::engine {

// What boxes::Plan and pegs::Plan both say.
struct Plan {
  bool builds_table;
  bool is_short;
  size_t scratch_bytes;
};

// The cheapest plan of a boxes::Workload or a pegs::Workload that fits in `max_bytes`.
template <typename Workload>
Plan CheapestPlan(const Workload& workload, size_t max_bytes) {
  const auto plan = workload.CheapestPlan(max_bytes);
  return {plan.builds_table, plan.is_short, plan.scratch_bytes};
}

// What a solver may use, for as long as this lives.
struct Supplies {
  AnyTable table = nullptr;
  size_t scratch_bytes = 0;
  Lease scratch = {};
};

// The class of work that only reads tables in memory, this many times.
WorkClass ClassOfReads(size_t reads);

class Need {
 public:
  // Gives the cheapest plan that fits in some bytes. It is not called when the table is in memory.
  using Planner = std::function<Plan(size_t max_bytes)>;

  Need(Engine& engine, TableSpec spec, Planner planner);

  bool has_table() const { return table_ != nullptr; }
  // `reads` is about how many the work would make with a table.
  WorkClass Classify(size_t reads) const;

  // Waits for the job's turn, and then builds the table or reserves working space in the lane of
  // `work_class`, taking at most `max_bytes`. Call it once.
  Supplies Meet(WorkClass work_class, Job& job,
                size_t max_bytes = std::numeric_limits<size_t>::max());

 private:
  Plan PlanLongWork(const Store& store, size_t max_bytes) const;

  Engine* engine_;
  TableSpec spec_;
  Planner planner_;
  std::string key_;
  AnyTable table_;
};

}  // namespace pegbox::engine

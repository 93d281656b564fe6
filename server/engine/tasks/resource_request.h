// Sorts the work on one game into its class, and gets it a table or working space.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/base/plan.h"
#include "server/engine/engine.h"

namespace pegbox::engine {

// What a solver may use, for as long as this lives.
struct GrantedResources {
  TableHandle table = {};
  // Without a table: the most working space that the solver may take, and its reservation. That is
  // already filled, unless the plan's scratch grows.
  size_t scratch_bytes = 0;
  std::unique_ptr<MemoryReservation> scratch = nullptr;
};

// The class of work that only reads tables in memory, this many times.
WorkClass ClassOfReads(size_t reads);

// Made when a call arrives, to sort its work, and granted later, when the work has its turn.
class ResourceRequest {
 public:
  // Gives the cheapest plan that fits in some bytes. It is not called when the table is in memory.
  using Planner = std::function<Plan(size_t max_bytes)>;

  ResourceRequest(Engine& engine, TableSpec spec, Planner planner);

  bool has_table() const { return table_ != nullptr; }
  // `reads` is about how many the work would make with a table.
  WorkClass Classify(size_t reads) const;

  // Waits for the job's turn, and then loads the table or reserves working space in the pool of
  // `work_class`. Call it once.
  GrantedResources Acquire(WorkClass work_class, Job& job);
  // The same for work that may have a time limit, which it sets. If the time runs out first, it
  // grants only a table that was already in memory: the solver still says what it can.
  GrantedResources AcquireWithin(std::optional<Duration> time_limit, WorkClass work_class,
                                 Job& job);

 private:
  GrantedResources AcquireAtOnce();
  Plan PlanLongWork(const MemoryPool& pool) const;

  Engine* engine_;
  TableSpec spec_;
  Planner planner_;
  std::string key_;
  TableHandle table_;
};

}  // namespace pegbox::engine

// Chooses the WorkClass for work on one game, and acquires a table or working memory for the work.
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
  // If there is no table: the most working memory that the solver may take, and the reservation for
  // it. The reservation already holds all of `scratch_bytes`, unless Plan::scratch_grows is set.
  size_t scratch_bytes = 0;
  std::unique_ptr<MemoryReservation> scratch = nullptr;
};

// The class of work that only reads tables in memory, this many times.
WorkClass ClassOfReads(size_t reads);

// Used in two steps: Classify() when the call arrives, and Acquire() when its job runs.
class ResourceRequest {
 public:
  // Returns the cheapest plan that fits in `max_bytes`. It is not called when the table is in
  // memory.
  using Planner = std::function<Plan(size_t max_bytes)>;

  ResourceRequest(Engine& engine, TableSpec spec, Planner planner);

  bool has_table() const { return table_ != nullptr; }
  // `reads` is roughly how many table reads the work would make, if it had a table.
  WorkClass Classify(size_t reads) const;

  // Waits for the job's turn, and then loads the table or reserves working space in the pool of
  // `work_class`. Call it once.
  GrantedResources Acquire(WorkClass work_class, Job& job);
  // As Acquire(), but first applies any `time_limit` to the job. If the time runs out, grants only
  // a table that was already in memory, so that the solver can still return a partial answer.
  GrantedResources AcquireWithin(std::optional<Duration> time_limit, WorkClass work_class,
                                 Job& job);

 private:
  GrantedResources TakeResidentTable();
  Plan PlanLongWork(const MemoryPool& pool) const;

  Engine* engine_;
  TableSpec spec_;
  Planner planner_;
  std::string key_;
  TableHandle table_;
};

}  // namespace pegbox::engine

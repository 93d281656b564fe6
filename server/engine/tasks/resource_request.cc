#include "server/engine/tasks/resource_request.h"

#include <algorithm>
#include <utility>

namespace pegbox::engine {

WorkClass ClassOfReads(size_t reads) {
  // About what handing the work to another thread would cost.
  constexpr size_t kMaxInlineReads = 2048;
  return reads <= kMaxInlineReads ? WorkClass::kLookUp : WorkClass::kShort;
}

ResourceRequest::ResourceRequest(Engine& engine, TableSpec spec, Planner planner)
    : engine_(&engine),
      spec_(std::move(spec)),
      planner_(std::move(planner)),
      key_(spec_.Key()),
      table_(engine.FindTable(key_)) {}

WorkClass ResourceRequest::Classify(size_t reads) const {
  if (table_) return ClassOfReads(reads);
  const size_t room = engine_->queue(WorkClass::kShort).pool().capacity();
  return planner_(room).is_short ? WorkClass::kShort : WorkClass::kLong;
}

GrantedResources ResourceRequest::Acquire(WorkClass work_class, Job& job) {
  job.Checkpoint();
  GrantedResources granted = TakeResidentTable();
  if (granted.table) return granted;

  // Another job may have built the table while this one waited.
  MemoryPool& pool = engine_->queue(work_class).pool();
  granted.table = pool.Find(key_);
  if (granted.table) return granted;

  // Short work keeps the plan that made it short, and waits a moment if the memory is in use.
  const Plan plan = work_class == WorkClass::kLong ? PlanLongWork(pool) : planner_(pool.capacity());
  if (plan.builds_table) {
    granted.table = pool.FindOrLoad(key_, *spec_.Bytes(), job, [&] { return spec_.Load(job); });
    return granted;
  }
  granted.scratch_bytes = plan.scratch_bytes;
  granted.scratch = std::make_unique<MemoryReservation>(pool, job);
  if (!plan.scratch_grows) granted.scratch->Reserve(plan.scratch_bytes);
  return granted;
}

GrantedResources ResourceRequest::AcquireWithin(std::optional<Duration> time_limit,
                                                WorkClass work_class, Job& job) {
  if (time_limit) job.LimitTime(*time_limit);
  try {
    return Acquire(work_class, job);
  } catch (const OutOfTime&) {
    if (!time_limit) throw;
    return TakeResidentTable();
  }
}

GrantedResources ResourceRequest::TakeResidentTable() { return {std::move(table_)}; }

// Other long work may hold its memory for a minute, so this plans for what can be had now.
Plan ResourceRequest::PlanLongWork(const MemoryPool& pool) const {
  const size_t available = pool.Available();
  Plan plan = planner_(pool.capacity());
  if (plan.builds_table && (*spec_.Bytes() <= available || pool.Has(key_))) return plan;

  // A fixed amount cannot be recalled. It takes at most half of what is available, and leaves an
  // eighth of the pool to the searches that grow.
  const size_t beyond_an_eighth = available - std::min(available, pool.capacity() / 8);
  plan = planner_(std::min(available / 2, beyond_an_eighth));
  // Scratch that grows takes nothing yet, and may in time reach half of the pool.
  if (plan.scratch_grows) {
    const size_t half = pool.capacity() / 2;
    const Plan roomy = planner_(half);
    // A table that would fit there is not to be had now, so the search gets that room instead.
    plan.scratch_bytes = roomy.builds_table ? half : roomy.scratch_bytes;
  }
  return plan;
}

}  // namespace pegbox::engine

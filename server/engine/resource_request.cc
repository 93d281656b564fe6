#include "server/engine/resource_request.h"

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

GrantedResources ResourceRequest::Acquire(WorkClass work_class, Job& job, size_t max_bytes) {
  job.Checkpoint();
  GrantedResources granted = AcquireAtOnce();
  if (granted.table) return granted;

  // Another job may have built the table while this one waited.
  MemoryPool& pool = engine_->queue(work_class).pool();
  granted.table = pool.Find(key_);
  if (granted.table) return granted;

  // Short work keeps the plan that made it short, and waits a moment if the memory is in use.
  const Plan plan = work_class == WorkClass::kLong
                        ? PlanLongWork(pool, std::min(max_bytes, pool.capacity()))
                        : planner_(pool.capacity());
  if (plan.builds_table) {
    granted.table = pool.FindOrBuild(key_, *spec_.Bytes(), job, [&] { return spec_.Build(job); });
  } else {
    granted.scratch = pool.Reserve(plan.scratch_bytes, job);
    granted.scratch_bytes = plan.scratch_bytes;
  }
  return granted;
}

GrantedResources ResourceRequest::AcquireAtOnce() { return {std::move(table_)}; }

// Other long work may hold its memory for a minute, so this plans for what is free now. A search
// takes at most half of that, which leaves some for the next.
Plan ResourceRequest::PlanLongWork(const MemoryPool& pool, size_t max_bytes) const {
  const size_t available = pool.Available();
  Plan plan = planner_(max_bytes);
  if (plan.builds_table && (*spec_.Bytes() <= available || pool.Has(key_))) return plan;
  const size_t share = std::min(max_bytes, available / 2);
  plan = planner_(share);
  plan.scratch_bytes = std::min(plan.scratch_bytes, share);
  return plan;
}

}  // namespace pegbox::engine

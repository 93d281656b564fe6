#include "server/engine/need.h"

#include <algorithm>
#include <utility>

namespace pegbox::engine {

WorkClass ClassOfReads(size_t reads) {
  // About what handing the work to another thread would cost.
  constexpr size_t kMaxInlineReads = 2048;
  return reads <= kMaxInlineReads ? WorkClass::kLookUp : WorkClass::kShort;
}

Need::Need(Engine& engine, TableSpec spec, Planner planner)
    : engine_(&engine),
      spec_(std::move(spec)),
      planner_(std::move(planner)),
      key_(spec_.Key()),
      table_(engine.FindTable(key_)) {}

WorkClass Need::Classify(size_t reads) const {
  if (table_) return ClassOfReads(reads);
  const size_t room = engine_->lane(WorkClass::kShort).store().capacity();
  return planner_(room).is_short ? WorkClass::kShort : WorkClass::kLong;
}

Supplies Need::Meet(WorkClass work_class, Job& job, size_t max_bytes) {
  job.Checkpoint();
  Supplies supplies = MeetAtOnce();
  if (supplies.table) return supplies;

  // Another job may have built the table while this one waited.
  Store& store = engine_->lane(work_class).store();
  supplies.table = store.Find(key_);
  if (supplies.table) return supplies;

  // Short work keeps the plan that made it short, and waits a moment if the memory is in use.
  const Plan plan = work_class == WorkClass::kLong
                        ? PlanLongWork(store, std::min(max_bytes, store.capacity()))
                        : planner_(store.capacity());
  if (plan.builds_table) {
    supplies.table = store.FindOrBuild(key_, *spec_.Bytes(), job, [&] { return spec_.Build(job); });
  } else {
    supplies.scratch = store.Reserve(plan.scratch_bytes, job);
    supplies.scratch_bytes = plan.scratch_bytes;
  }
  return supplies;
}

Supplies Need::MeetAtOnce() { return {std::move(table_)}; }

// Other long work may hold its memory for a minute, so this plans for what is free now. A search
// takes at most half of that, which leaves some for the next.
Plan Need::PlanLongWork(const Store& store, size_t max_bytes) const {
  const size_t available = store.Available();
  Plan plan = planner_(max_bytes);
  if (plan.builds_table && (*spec_.Bytes() <= available || store.Has(key_))) return plan;
  const size_t share = std::min(max_bytes, available / 2);
  plan = planner_(share);
  plan.scratch_bytes = std::min(plan.scratch_bytes, share);
  return plan;
}

}  // namespace pegbox::engine

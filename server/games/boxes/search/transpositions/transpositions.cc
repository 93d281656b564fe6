#include "server/games/boxes/search/transpositions/transpositions.h"

#include <algorithm>
#include <cassert>

namespace pegbox::boxes {
namespace {

constexpr size_t kFirstBuckets = 4096;
constexpr size_t kMaxBuckets = size_t{1} << 31;

// How full the table is kept while it can grow. A sparser one costs more in cache misses than it
// saves in nodes.
constexpr uint32_t kEntriesPerBucket = 2;

// About one for each game in progress on a large grid.
constexpr size_t kMaxKeptSubgrids = 1024;

}  // namespace

// No context is 0, so no key matches an empty way.
Context Transpositions::ContextOf(const Grid& grid, Rules rules) {
  const int size = (grid.rows() - 1) * kMaxGridSide + grid.columns() - 1;
  return static_cast<Context>(1 + 2 * size + (rules == Rules::kClassic ? 1 : 0));
}

Transpositions::SubgridContext::SubgridContext(Transpositions& owner, const Grid& grid, Rules rules,
                                               const EdgeSet& edges)
    : owner_(owner), grid_(grid), rules_(rules), edges_(edges) {
  const std::lock_guard lock(owner.context_mutex_);
  uint32_t number = 0;
  do {
    if (owner.next_context_ == owner.context_limit_) {
      owner.ForgetSubgridEntries();
      owner.next_context_ = kFirstSubgridContext;
      owner.skipped_ = owner.live_contexts_;  // Their searches may still add entries.
    }
    number = owner.next_context_++;
  } while (owner.skipped_.contains(number));
  owner.live_contexts_.insert(number);
  context_ = static_cast<Context>(number);
}

Transpositions::SubgridContext::~SubgridContext() {
  const std::lock_guard lock(owner_.context_mutex_);
  owner_.live_contexts_.erase(static_cast<uint32_t>(context_));
}

void Transpositions::Keep(std::shared_ptr<const SubgridContext> subgrid) {
  const std::lock_guard lock(kept_mutex_);
  if (std::ranges::find(kept_, subgrid, &Kept::subgrid) != kept_.end()) return;
  // Most contexts stay free for new subgrids.
  const size_t most =
      std::min<size_t>(kMaxKeptSubgrids, (context_limit_ - kFirstSubgridContext) / 4);
  kept_.push_back({std::move(subgrid), ++uses_});
  if (kept_.size() > most) kept_.erase(std::ranges::min_element(kept_, {}, &Kept::last_use));
}

std::shared_ptr<const Transpositions::SubgridContext> Transpositions::FindSubgrid(
    const Grid& grid, Rules rules, const EdgeSet& edges) {
  const std::lock_guard lock(kept_mutex_);
  for (auto& [subgrid, last_use] : kept_) {
    if (!subgrid->Includes(grid, rules, edges)) continue;
    last_use = ++uses_;
    return subgrid;
  }
  return nullptr;
}

Transpositions::Transpositions(size_t max_bytes, uint32_t context_limit)
    : pages_(std::clamp<size_t>(max_bytes / sizeof(Bucket), 1, kMaxBuckets) * sizeof(Bucket)),
      buckets_in_use_(static_cast<uint32_t>(std::min(kFirstBuckets, bytes() / sizeof(Bucket)))),
      context_limit_(context_limit) {}

void Transpositions::Store(const KeyedBounds& proven, uint64_t nodes) {
  assert(proven.key.rest != 0);  // That marks an empty way.
  const uint32_t count = buckets_in_use_.load(std::memory_order_acquire);
  buckets()[BucketOf(proven.key, count)].Store(proven, nodes);
}

// A thread that goes by the old count looks in the wrong bucket and misses, which is harmless.
void Transpositions::Grow(uint32_t entries) {
  const std::unique_lock lock(growth_mutex_, std::try_to_lock);
  if (!lock) return;
  const uint32_t old_count = buckets_in_use_.load(std::memory_order_relaxed);
  const auto capacity = static_cast<uint32_t>(bytes() / sizeof(Bucket));
  const uint32_t new_count = std::min(old_count + entries / kEntriesPerBucket, capacity);
  for (uint32_t fresh = old_count; fresh < new_count; ++fresh) {
    // Splitting locks the bucket, which would otherwise wait out each miss alone.
    constexpr uint32_t kAhead = 12;
    const uint32_t later = std::min(fresh + kAhead, capacity - 1);
    __builtin_prefetch(&buckets()[later - std::bit_floor(later)], 1);
    __builtin_prefetch(&buckets()[later], 1);
    buckets()[fresh - std::bit_floor(fresh)].Split(
        buckets()[fresh], [&](const Key& key) { return BucketOf(key, fresh + 1) == fresh; });
  }
  if (new_count != old_count) buckets_in_use_.store(new_count, std::memory_order_release);
}

void Transpositions::ForgetSubgridEntries() {
  const std::lock_guard lock(growth_mutex_);
  for (uint32_t index = 0; index < buckets_in_use_; ++index) {
    Bucket forgotten{};
    buckets()[index].Split(forgotten, [](const Key& key) {
      return key.rest % (1U << kContextBits) >= kFirstSubgridContext;
    });
  }
}

}  // namespace pegbox::boxes

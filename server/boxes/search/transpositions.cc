#include "boxes/search/transpositions.h"

#include <algorithm>
#include <thread>

namespace pegbox::boxes {
namespace {

constexpr size_t kFirstBuckets = 4096;
constexpr size_t kMaxBuckets = size_t{1} << 31;

// While there is room to grow. A sparser table costs more in cache misses than it saves in nodes.
constexpr uint32_t kEntriesPerBucket = 2;

// Survivors lose worth once in this many evictions from their bucket, so old entries leave at last.
constexpr uint32_t kEvictionsPerAgeing = 16;

}  // namespace

// No context is 0, so no key matches an empty way.
Context Transpositions::ContextOf(const Grid& grid, Rules rules) {
  const int size = (grid.rows() - 1) * kMaxGridSide + grid.columns() - 1;
  return static_cast<Context>(1 + 2 * size + (rules == Rules::kClassic ? 1 : 0));
}

Transpositions::Lease::Lease(Transpositions& owner) : owner_(owner) {
  const std::lock_guard lock(owner.lease_mutex_);
  uint32_t number = 0;
  do {
    if (owner.next_leased_ == owner.context_limit_) {
      owner.ForgetLeasedEntries();
      owner.next_leased_ = kFirstLeased;
      owner.skipped_ = owner.leased_;  // Their searches may still add entries.
    }
    number = owner.next_leased_++;
  } while (owner.skipped_.contains(number));
  owner.leased_.insert(number);
  context_ = static_cast<Context>(number);
}

Transpositions::Lease::~Lease() {
  const std::lock_guard lock(owner_.lease_mutex_);
  owner_.leased_.erase(static_cast<uint32_t>(context_));
}

Transpositions::Transpositions(size_t max_bytes, uint32_t context_limit)
    : pages_(std::clamp<size_t>(max_bytes / sizeof(Bucket), 1, kMaxBuckets) * sizeof(Bucket)),
      buckets_in_use_(static_cast<uint32_t>(std::min(kFirstBuckets, bytes() / sizeof(Bucket)))),
      context_limit_(context_limit) {}

bool Transpositions::Bucket::TryLock() {
  uint32_t even = version.load(std::memory_order_relaxed) & ~1U;
  return version.compare_exchange_strong(even, even + 1, std::memory_order_acquire);
}

void Transpositions::Bucket::Lock() {
  while (!TryLock()) std::this_thread::yield();
}

void Transpositions::Bucket::Unlock() {
  version.store(version.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

void Transpositions::Bucket::Write(int way, const Key& key, Proof proof) {
  edges[way].store(key.edges, std::memory_order_release);
  rests[way].store(key.rest, std::memory_order_release);
  proofs[way].store(proof, std::memory_order_release);
}

void Transpositions::Bucket::Insert(const Key& key, Proof proof) {
  if (const int way = WayOf(key); way >= 0) {
    const Proof old = proofs[way].load(std::memory_order_relaxed);
    Write(way, key,
          {std::max(old.lower, proof.lower), std::min(old.upper, proof.upper),
           std::max(old.worth, proof.worth), 0});
    return;
  }
  std::array<Proof, kWays> held{};
  for (int way = 0; way < kWays; ++way) held[way] = proofs[way].load(std::memory_order_relaxed);
  const auto cheapest = std::min_element(held.begin(), held.end(),
                                         [](Proof a, Proof b) { return a.worth < b.worth; });
  const uint32_t writes = version.load(std::memory_order_relaxed) / 2;
  if (cheapest->worth != 0 && writes % kEvictionsPerAgeing == 0) {
    for (int way = 0; way < kWays; ++way) {
      if (held[way].worth > 1) --held[way].worth;
      proofs[way].store(held[way], std::memory_order_release);
    }
  }
  Write(static_cast<int>(cheapest - held.begin()), key, proof);
}

void Transpositions::Store(const Slot& slot, Bounds bounds, uint64_t nodes) {
  // The table may have grown since the slot was located.
  Bucket& bucket = buckets()[BucketOf(slot.key, buckets_in_use_.load(std::memory_order_acquire))];
  if (!bucket.TryLock()) return;
  bucket.Insert(slot.key, {static_cast<int8_t>(bounds.lower), static_cast<int8_t>(bounds.upper),
                           static_cast<uint8_t>(std::bit_width(nodes | 1)), 0});
  bucket.Unlock();
}

// A thread that goes by the old count looks in the wrong bucket and misses, which is harmless.
void Transpositions::Grow(uint32_t entries) {
  const std::unique_lock lock(growth_mutex_, std::try_to_lock);
  if (!lock) return;
  const uint32_t old_count = buckets_in_use_.load(std::memory_order_relaxed);
  const auto new_count = static_cast<uint32_t>(
      std::min(size_t{old_count} + entries / kEntriesPerBucket, bytes() / sizeof(Bucket)));
  for (uint32_t fresh = old_count; fresh < new_count; ++fresh) {
    Bucket& from = buckets()[fresh - std::bit_floor(fresh)];
    Bucket& to = buckets()[fresh];
    from.Lock();
    for (int way = 0, moved = 0; way < Bucket::kWays; ++way) {
      const Key key = from.KeyAt(way);
      if (key.rest == 0 || BucketOf(key, fresh + 1) != fresh) continue;
      to.Write(moved++, key, from.proofs[way].load(std::memory_order_relaxed));
      from.Write(way, {}, {});
    }
    from.Unlock();
  }
  if (new_count != old_count) buckets_in_use_.store(new_count, std::memory_order_release);
}

void Transpositions::ForgetLeasedEntries() {
  const std::lock_guard lock(growth_mutex_);
  for (uint32_t index = 0; index < buckets_in_use_; ++index) {
    Bucket& bucket = buckets()[index];
    bucket.Lock();
    for (int way = 0; way < Bucket::kWays; ++way) {
      if (bucket.KeyAt(way).rest % (1U << kContextBits) >= kFirstLeased) bucket.Write(way, {}, {});
    }
    bucket.Unlock();
  }
}

}  // namespace pegbox::boxes

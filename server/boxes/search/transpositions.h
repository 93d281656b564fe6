// What searches have proven, kept for every later search.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>

#include "base/pages.h"
#include "boxes/position.h"
#include "boxes/search/keys.h"
#include "boxes/search/node.h"

namespace pegbox::boxes {

// One serves a whole process: all grids, both rules, and any number of threads at once. It starts
// small, and grows with what is stored up to `max_bytes`; after that the cheapest entries make way.
// An entry holds its whole key and only proven bounds, so a search that stops leaves nothing wrong.
class Transpositions {
 public:
  // For searches that number all the edges of a grid. They share their entries.
  static Context ContextOf(const Grid& grid, Rules rules);

  // A context of its own, for a search that numbers only some edges of a large grid.
  class Lease {
   public:
    explicit Lease(Transpositions& owner);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    Context context() const { return context_; }

   private:
    Transpositions& owner_;
    Context context_;
  };

  static constexpr uint32_t kFirstLeased = 2 * kMaxBoxes + 1;

  // Tests pass a small `context_limit`, to see leases run out and be used again.
  explicit Transpositions(size_t max_bytes, uint32_t context_limit = 1U << kContextBits);

  // The most that it takes.
  size_t bytes() const { return pages_.bytes(); }

  // A key, and where to look for it.
  struct Slot {
    Key key;
    uint32_t bucket;
  };

  // Also starts to fetch the bucket.
  Slot Locate(const Key& key) const {
    const uint32_t bucket = BucketOf(key, buckets_in_use_.load(std::memory_order_acquire));
    __builtin_prefetch(&buckets()[bucket]);
    return {key, bucket};
  }

  // `known`, narrowed by what is stored for the key.
  Bounds Narrow(const Slot& slot, Bounds known) const {
    const Bucket& bucket = buckets()[slot.bucket];
    const uint32_t version = bucket.version.load(std::memory_order_acquire);
    const int way = bucket.WayOf(slot.key);
    if (way < 0) return known;
    const Proof proof = bucket.proofs[way].load(std::memory_order_acquire);
    if (version % 2 != 0 || bucket.version.load(std::memory_order_relaxed) != version) return known;
    return {std::max<int>(known.lower, proof.lower), std::min<int>(known.upper, proof.upper)};
  }

  // Keeps bounds that took `nodes` nodes to prove. Does nothing if another thread is writing there.
  void Store(const Slot& slot, Bounds bounds, uint64_t nodes);

  // Makes room for this many more entries, while memory allows. Takes time in proportion.
  void Grow(uint32_t entries);

 private:
  struct alignas(4) Proof {
    int8_t lower;
    int8_t upper;
    uint8_t worth;  // About the logarithm of its cost. Zero in an empty way.
    uint8_t unused;
  };

  // One cache line under a sequence lock: the version is odd during a write, and a reader who sees
  // it change discards what it read.
  struct alignas(64) Bucket {
    static constexpr int kWays = 3;

    std::array<std::atomic<uint64_t>, kWays> edges;
    std::array<std::atomic<uint64_t>, kWays> rests;
    std::array<std::atomic<Proof>, kWays> proofs;
    std::atomic<uint32_t> version;

    Key KeyAt(int way) const {
      return {edges[way].load(std::memory_order_acquire),
              rests[way].load(std::memory_order_acquire)};
    }
    int WayOf(const Key& key) const {
      for (int way = 0; way < kWays; ++way) {
        if (edges[way].load(std::memory_order_acquire) == key.edges &&
            rests[way].load(std::memory_order_acquire) == key.rest) {
          return way;
        }
      }
      return -1;
    }

    bool TryLock();
    void Lock();
    void Unlock();
    void Write(int way, const Key& key, Proof proof);
    void Insert(const Key& key, Proof proof);
  };
  static_assert(sizeof(Bucket) == 64);

  // Linear hashing: bucket b is split in two when the count reaches b + a power of two.
  static uint32_t BucketOf(const Key& key, uint32_t buckets) {
    const uint32_t mask = ~uint32_t{0} >> std::countl_zero(buckets);
    const uint32_t bucket = static_cast<uint32_t>(key.Hash()) & mask;
    return bucket < buckets ? bucket : bucket & mask >> 1;
  }

  Bucket* buckets() const { return pages_.As<Bucket>(); }
  void ForgetLeasedEntries();

  Pages pages_;
  std::atomic<uint32_t> buckets_in_use_;

  alignas(64) std::mutex growth_mutex_;

  std::mutex lease_mutex_;
  const uint32_t context_limit_;
  uint32_t next_leased_ = kFirstLeased;
  std::set<uint32_t> leased_;
  std::set<uint32_t> skipped_;  // Leased when the numbers last ran out.
};

}  // namespace pegbox::boxes

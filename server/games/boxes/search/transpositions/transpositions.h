// The transposition table: what searches have proven, kept for every later search.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "server/base/memory/pages.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/rule.h"
#include "server/games/boxes/search/transpositions/bucket.h"
#include "server/games/boxes/search/transpositions/keys.h"

namespace pegbox::boxes {

// One table serves a whole process: all grids, both rules, and any number of threads at once. It
// starts small, and grows with what is stored up to `max_bytes`; after that the entries that were
// cheapest to prove are replaced. An entry holds its whole key and only proven bounds, so a search
// that stops leaves nothing wrong.
class Transpositions {
 public:
  // The context of the searches that number all the edges of a grid. They share their entries.
  static Context ContextOf(const Grid& grid, Rules rules);

  // Reserves a context for its lifetime, for searches that number only some edges of a grid that
  // has too many for one word.
  class SubgridContext {
   public:
    SubgridContext(Transpositions& owner, const Grid& grid, Rules rules, const EdgeSet& edges);
    ~SubgridContext();
    SubgridContext(const SubgridContext&) = delete;
    SubgridContext& operator=(const SubgridContext&) = delete;

    Context context() const { return context_; }
    const EdgeSet& edges() const { return edges_; }
    bool Includes(const Grid& grid, Rules rules, const EdgeSet& edges) const {
      return edges.Without(edges_).empty() && grid == grid_ && rules == rules_;
    }

   private:
    Transpositions& owner_;
    Grid grid_;
    Rules rules_;
    EdgeSet edges_;
    Context context_;
  };

  // Keeps a subgrid's context for later searches, in a least-recently-used cache.
  void Keep(std::shared_ptr<const SubgridContext> subgrid);
  // A kept subgrid that includes these edges, or null. Of several, returns the oldest, so that a
  // position stays with the entries that it has.
  std::shared_ptr<const SubgridContext> FindSubgrid(const Grid& grid, Rules rules,
                                                    const EdgeSet& edges);

  // The contexts below this are those of ContextOf().
  static constexpr uint32_t kFirstSubgridContext = 2 * kMaxBoxes + 1;

  // Tests pass a small `context_limit`, to see the contexts run out and be used again.
  explicit Transpositions(size_t max_bytes, uint32_t context_limit = 1U << kContextBits);

  // The most memory that the table takes.
  size_t bytes() const { return pages_.bytes(); }

  // A snapshot of the table's size, for a few probes in a row. If the table grows meanwhile, they
  // may miss.
  class View {
   public:
    View(const Bucket* buckets, uint32_t count) : buckets_(buckets), count_(count) {}
    const Bucket& BucketFor(const Key& key) const { return buckets_[BucketOf(key, count_)]; }

   private:
    const Bucket* buckets_;
    uint32_t count_;
  };
  View view() const { return {buckets(), buckets_in_use_.load(std::memory_order_acquire)}; }

  void Probe(KeyedBounds& keyed) const { view().BucketFor(keyed.key).Probe(keyed); }
  // Takes the key's cache line away from any other core that has read it, so that Store() need not
  // wait for that.
  void PrepareToStore(const Key& key) const { __builtin_prefetch(&view().BucketFor(key), 1); }
  // Keeps bounds that took `nodes` nodes to prove.
  void Store(const KeyedBounds& proven, uint64_t nodes);

  // Makes room for this many more entries, while memory allows. Takes time in proportion.
  void Grow(uint32_t entries);

 private:
  // Linear hashing: bucket b is split in two when the count reaches b + a power of two.
  static uint32_t BucketOf(const Key& key, uint32_t buckets) {
    const uint32_t mask = ~uint32_t{0} >> std::countl_zero(buckets);
    const uint32_t bucket = key.Hash() & mask;
    return bucket & mask >> (bucket < buckets ? 0 : 1);
  }

  Bucket* buckets() const { return pages_.As<Bucket>(); }
  void ForgetSubgridEntries();

  Pages pages_;
  std::atomic<uint32_t> buckets_in_use_;

  alignas(64) std::mutex growth_mutex_;

  std::mutex context_mutex_;
  const uint32_t context_limit_;
  uint32_t next_context_ = kFirstSubgridContext;
  std::set<uint32_t> live_contexts_;
  std::set<uint32_t> skipped_;  // Contexts that were in use when the numbers last ran out.

  struct Kept {
    std::shared_ptr<const SubgridContext> subgrid;
    uint64_t last_use;
  };
  std::mutex kept_mutex_;
  uint64_t uses_ = 0;
  // The oldest first. Declared last, since ~SubgridContext() uses the members above.
  std::vector<Kept> kept_;
};

}  // namespace pegbox::boxes

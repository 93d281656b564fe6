// A fixed memory budget, divided between jobs' working memory and an LRU cache of tables.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/base/memory/memory_account.h"
#include "server/engine/scheduling/job.h"
#include "server/engine/table_handle.h"

namespace pegbox::engine {

class MemoryPool;

// The bytes that one job holds in a pool, released on destruction. It starts empty, and must
// outlive neither the pool nor the job. Use either Reserve() or TryResize(), never both.
class MemoryReservation final : public MemoryAccount {
 public:
  MemoryReservation(MemoryPool& pool, Job& job) : pool_(pool), job_(job) {}
  MemoryReservation(const MemoryReservation&) = delete;
  MemoryReservation& operator=(const MemoryReservation&) = delete;
  ~MemoryReservation() override;

  // Waits for a fixed amount, which is never recalled. Throws an Error of kResourceExhausted when
  // `bytes` is over the pool's capacity.
  void Reserve(size_t bytes);

  // Memory taken this way may be recalled: see MemoryRecalled.
  bool TryResize(size_t bytes) override;

 private:
  friend class MemoryPool;

  MemoryPool& pool_;
  Job& job_;
  // The pool's mutex guards these.
  size_t bytes_ = 0;
  bool recalled_ = false;
};

// Accounts for memory, and never grants more than its capacity. It makes room by evicting the least
// recently used tables that nobody holds, and then by recalling memory from long-running searches
// (see MemoryRecalled). So hard searches cannot starve an easy one of memory. Thread-safe.
class MemoryPool {
 public:
  explicit MemoryPool(size_t capacity) : capacity_(capacity) {}

  size_t capacity() const { return capacity_; }
  // What a new job could reserve without waiting for another to end.
  size_t Available() const;

  // The cached table, or null if it is absent or still being loaded.
  TableHandle Find(const std::string& key);
  // Whether the table is cached or being loaded.
  bool Has(const std::string& key) const;

  // Returns the cached table, or reserves `bytes` and calls `load`. Only one job loads a table,
  // while the others that want it wait. If that job stops, another takes over.
  TableHandle FindOrLoad(const std::string& key, size_t bytes, Job& job,
                         const std::function<TableHandle()>& load);

  struct Stats {
    size_t used_bytes = 0;
    uint64_t builds = 0;
    uint64_t evictions = 0;
  };
  Stats stats() const;

 private:
  friend class MemoryReservation;

  struct Entry {
    std::string key;
    size_t bytes;
    TableHandle table;

    // Whether only the cache holds the table. The answer stays true while the mutex is held, since
    // taking a new handle needs the mutex.
    bool IsEvictable() const { return table.use_count() == 1; }
  };
  using Entries = std::list<Entry>;

  // Calls `attempt` with the mutex held until it returns true. `attempt` moves the tables that it
  // evicts into its argument, so that they are freed outside the mutex.
  void Retry(Job& job, const std::function<bool(Entries&)>& attempt);

  // These need the mutex.
  size_t FreeOrEvictable() const;
  void Evict(size_t wanted, Entries& evicted);
  void Recall(size_t missing, const std::function<bool(const MemoryReservation&)>& may_recall);
  void SetBytes(MemoryReservation& reservation, size_t bytes);
  TableHandle Use(Entries::iterator entry);

  const size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Entries entries_;  // The least recently used first.
  std::unordered_map<std::string, Entries::iterator> by_key_;
  std::unordered_set<std::string> loading_;
  std::vector<MemoryReservation*> recallable_;
  Stats stats_;
};

}  // namespace pegbox::engine

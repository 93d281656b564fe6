// A share of the memory, for working space and for a cache of tables.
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

// The memory that one job holds in a pool, until this is destroyed. It starts empty, and must
// outlive neither the pool nor the job. A job uses one of the two ways to fill it.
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

// Never holds more than its capacity. It makes room by evicting the least recently used tables
// that nobody holds, and then by recalling memory from searches that have run long. So no number
// of hard searches keeps an easy one from the memory that it needs. Thread-safe.
class MemoryPool {
 public:
  explicit MemoryPool(size_t capacity) : capacity_(capacity) {}

  size_t capacity() const { return capacity_; }
  // What a new job could reserve without waiting for another to end.
  size_t Available() const;

  // Null unless the table is finished.
  TableHandle Find(const std::string& key);
  // The table is finished or being loaded.
  bool Has(const std::string& key) const;

  // The table, loaded by only one of the jobs that want it. If that job stops, another takes over.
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

    // Nobody can take a new handle without the mutex.
    bool IsEvictable() const { return table.use_count() == 1; }
  };
  using Entries = std::list<Entry>;

  // Calls `attempt` with the mutex held until it succeeds. It moves what it evicts to its argument.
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

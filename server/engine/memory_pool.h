// A share of the memory, for working space and for a cache of tables.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "server/engine/job.h"
#include "server/engine/lease.h"

namespace pegbox::engine {

// A table of either game. Its key tells which.
using AnyTable = std::shared_ptr<const void>;

// Never holds more than its capacity. It makes room by evicting the least recently used tables
// that nobody holds, and otherwise makes the job wait. Thread-safe.
class MemoryPool {
 public:
  explicit MemoryPool(size_t capacity) : capacity_(capacity) {}

  size_t capacity() const { return capacity_; }
  // What could be reserved now without waiting.
  size_t Available() const;

  // Throws an Error of kResourceExhausted when `bytes` is over the capacity.
  Lease Reserve(size_t bytes, Job& job);

  // Null unless the table is finished.
  AnyTable Find(const std::string& key);
  // The table is finished or being built.
  bool Has(const std::string& key) const;

  // The table, built by only one of the jobs that want it. If that job stops, another takes over.
  AnyTable FindOrBuild(const std::string& key, size_t bytes, Job& job,
                       const std::function<AnyTable()>& build);

  struct Stats {
    size_t used_bytes = 0;
    uint64_t builds = 0;
    uint64_t evictions = 0;
  };
  Stats stats() const;

 private:
  struct Entry {
    std::string key;
    size_t bytes;
    AnyTable table;

    // Nobody can take a new reference without the mutex.
    bool IsEvictable() const { return table.use_count() == 1; }
  };
  using Entries = std::list<Entry>;

  // Calls `attempt` with the mutex held until it succeeds.
  void Retry(Job& job, const std::function<bool()>& attempt);

  // These need the mutex.
  bool MakeRoom(size_t bytes, Entries& evicted);
  AnyTable Use(Entries::iterator entry);

  const size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Entries entries_;  // The least recently used first.
  std::unordered_map<std::string, Entries::iterator> by_key_;
  std::unordered_set<std::string> building_;
  Stats stats_;
};

}  // namespace pegbox::engine

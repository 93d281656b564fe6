#include "server/engine/memory_pool.h"

#include <algorithm>
#include <vector>

#include "server/base/error.h"
#include "server/base/units.h"

namespace pegbox::engine {
namespace {

// What the smallest table is charged, which bounds the bookkeeping and the number of mappings.
constexpr size_t kMinTableBytes = 64 * kKiB;

// Nothing signals that a table has been let go, or a job stopped, so a waiting job also polls.
constexpr std::chrono::milliseconds kPollInterval(10);

}  // namespace

size_t MemoryPool::Available() const {
  const std::lock_guard lock(mutex_);
  size_t bytes = capacity_ - stats_.used_bytes;
  for (const Entry& entry : entries_) bytes += entry.IsEvictable() ? entry.bytes : 0;
  return bytes;
}

Lease MemoryPool::Reserve(size_t bytes, Job& job) {
  if (bytes == 0) return {};
  if (bytes > capacity_) {
    throw Error(ErrorCode::kResourceExhausted,
                fmt::format("the work needs {}, and this server's --memory leaves it only {}",
                            FormatBytes(bytes), FormatBytes(capacity_)));
  }
  Entries evicted;  // Freed on return, with the mutex released.
  Lease lease;
  Retry(job, [&] {
    if (!MakeRoom(bytes, evicted)) return false;
    stats_.used_bytes += bytes;
    lease = Lease([this, bytes] {
      const std::lock_guard lock(mutex_);
      stats_.used_bytes -= bytes;
      changed_.notify_all();
    });
    return true;
  });
  return lease;
}

AnyTable MemoryPool::Find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : Use(found->second);
}

bool MemoryPool::Has(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  return by_key_.contains(key) || building_.contains(key);
}

AnyTable MemoryPool::FindOrBuild(const std::string& key, size_t bytes, Job& job,
                                 const std::function<AnyTable()>& build) {
  AnyTable table;
  Lease claim;
  Retry(job, [&] {
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
      table = Use(found->second);
    } else if (building_.insert(key).second) {
      claim = Lease([&] {
        const std::lock_guard lock(mutex_);
        building_.erase(key);
        changed_.notify_all();
      });
    } else {
      return false;
    }
    return true;
  });
  if (table) return table;

  bytes = std::max(bytes, kMinTableBytes);
  Lease memory = Reserve(bytes, job);
  table = build();
  const std::lock_guard lock(mutex_);
  by_key_[key] = entries_.insert(entries_.end(), {key, bytes, table});
  // The entry takes over the reservation.
  memory.Keep();
  ++stats_.builds;
  return table;
}

MemoryPool::Stats MemoryPool::stats() const {
  const std::lock_guard lock(mutex_);
  return stats_;
}

void MemoryPool::Retry(Job& job, const std::function<bool()>& attempt) {
  if (const std::lock_guard lock(mutex_); attempt()) return;
  job.Await([&] {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, kPollInterval, attempt);
  });
}

// Evicts nothing unless that makes enough room.
bool MemoryPool::MakeRoom(size_t bytes, Entries& evicted) {
  std::vector<Entries::iterator> victims;
  size_t room = capacity_ - stats_.used_bytes;
  for (auto entry = entries_.begin(); room < bytes; ++entry) {
    if (entry == entries_.end()) return false;
    if (!entry->IsEvictable()) continue;
    victims.push_back(entry);
    room += entry->bytes;
  }
  for (const Entries::iterator entry : victims) {
    stats_.used_bytes -= entry->bytes;
    ++stats_.evictions;
    by_key_.erase(entry->key);
    evicted.splice(evicted.end(), entries_, entry);
  }
  return true;
}

AnyTable MemoryPool::Use(Entries::iterator entry) {
  entries_.splice(entries_.end(), entries_, entry);
  return entry->table;
}

}  // namespace pegbox::engine

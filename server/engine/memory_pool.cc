#include "server/engine/memory_pool.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "server/base/error.h"
#include "server/base/lease.h"
#include "server/base/units.h"

namespace pegbox::engine {
namespace {

// What the smallest table is charged, which bounds the bookkeeping and the number of mappings.
constexpr size_t kMinTableBytes = 64 * kKiB;

// Nothing signals that a table has been let go, or a job stopped, so a waiting job also polls.
constexpr std::chrono::milliseconds kPollInterval(10);

}  // namespace

MemoryReservation::~MemoryReservation() {
  const std::lock_guard lock(pool_.mutex_);
  std::erase(pool_.recallable_, this);
  pool_.SetBytes(*this, 0);
}

void MemoryReservation::Reserve(size_t bytes) {
  if (bytes > pool_.capacity_) {
    throw Error(ErrorCode::kResourceExhausted,
                fmt::format("the work needs {}, and this server's --memory leaves it only {}",
                            FormatBytes(bytes), FormatBytes(pool_.capacity_)));
  }
  pool_.Retry(job_, [&](MemoryPool::Entries& evicted) {
    assert(bytes_ == 0);
    if (const size_t room = pool_.FreeOrEvictable(); room < bytes) {
      pool_.Recall(bytes - room, [](const MemoryReservation&) { return true; });
      return false;
    }
    pool_.Evict(bytes, evicted);
    pool_.SetBytes(*this, bytes);
    return true;
  });
}

bool MemoryReservation::TryResize(size_t bytes) {
  MemoryPool::Entries evicted;  // Freed on return, with the mutex released.
  const std::lock_guard lock(pool_.mutex_);
  if (bytes > bytes_) {
    const size_t more = bytes - bytes_;
    if (const size_t room = pool_.FreeOrEvictable(); room < more) {
      // A much older search yields, and so does a much larger one of about the same age. No two
      // searches can then take the same memory back and forth.
      const Duration age = job_.run_time();
      pool_.Recall(more - room, [&](const MemoryReservation& other) {
        const Duration other_age = other.job_.run_time();
        return other_age > 2 * age || (other.bytes_ > 2 * bytes && 2 * other_age >= age);
      });
      return false;
    }
    pool_.Evict(more, evicted);
  }
  std::erase(pool_.recallable_, this);
  if (bytes > 0) pool_.recallable_.push_back(this);
  pool_.SetBytes(*this, bytes);
  return true;
}

size_t MemoryPool::Available() const {
  const std::lock_guard lock(mutex_);
  size_t bytes = FreeOrEvictable();
  for (const MemoryReservation* reservation : recallable_) bytes += reservation->bytes_;
  return bytes;
}

TableHandle MemoryPool::Find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? TableHandle() : Use(found->second);
}

bool MemoryPool::Has(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  return by_key_.contains(key) || loading_.contains(key);
}

TableHandle MemoryPool::FindOrLoad(const std::string& key, size_t bytes, Job& job,
                                   const std::function<TableHandle()>& load) {
  TableHandle table;
  Lease claim;
  Retry(job, [&](Entries& /*evicted*/) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
      table = Use(found->second);
    } else if (loading_.insert(key).second) {
      claim = Lease([&] {
        const std::lock_guard lock(mutex_);
        loading_.erase(key);
        changed_.notify_all();
      });
    } else {
      return false;
    }
    return true;
  });
  if (table) return table;

  MemoryReservation memory(*this, job);
  memory.Reserve(std::max(bytes, kMinTableBytes));
  table = load();
  const std::lock_guard lock(mutex_);
  by_key_[key] = entries_.insert(entries_.end(), {key, memory.bytes_, table});
  memory.bytes_ = 0;  // The entry has taken them over.
  ++stats_.builds;
  return table;
}

MemoryPool::Stats MemoryPool::stats() const {
  const std::lock_guard lock(mutex_);
  return stats_;
}

void MemoryPool::Retry(Job& job, const std::function<bool(Entries&)>& attempt) {
  const auto attempt_within = [&](Duration time) {
    Entries evicted;  // Freed on return, with the mutex released.
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, time, [&] { return attempt(evicted); });
  };
  if (!attempt_within({})) job.Await([&] { return attempt_within(kPollInterval); });
}

size_t MemoryPool::FreeOrEvictable() const {
  size_t bytes = capacity_ - stats_.used_bytes;
  for (const Entry& entry : entries_) bytes += entry.IsEvictable() ? entry.bytes : 0;
  return bytes;
}

// Evicts until `wanted` bytes are free, which FreeOrEvictable() has shown to be possible.
void MemoryPool::Evict(size_t wanted, Entries& evicted) {
  for (auto next = entries_.begin(); capacity_ - stats_.used_bytes < wanted;) {
    assert(next != entries_.end());
    const auto entry = next++;
    if (!entry->IsEvictable()) continue;
    stats_.used_bytes -= entry->bytes;
    ++stats_.evictions;
    by_key_.erase(entry->key);
    evicted.splice(evicted.end(), entries_, entry);
  }
}

// Asks the largest holders first, and nobody if all of them together hold too little.
void MemoryPool::Recall(size_t missing,
                        const std::function<bool(const MemoryReservation&)>& may_recall) {
  std::vector<MemoryReservation*> holders;
  size_t coming = 0;
  size_t recallable = 0;
  for (MemoryReservation* reservation : recallable_) {
    if (reservation->recalled_) {
      coming += reservation->bytes_;
    } else if (may_recall(*reservation)) {
      recallable += reservation->bytes_;
      holders.push_back(reservation);
    }
  }
  if (coming + recallable < missing) return;
  std::ranges::sort(holders, std::greater(), &MemoryReservation::bytes_);
  for (auto holder = holders.begin(); coming < missing; ++holder) {
    coming += (*holder)->bytes_;
    (*holder)->recalled_ = true;
    (*holder)->job_.SetMemoryRecalled(true);
  }
}

void MemoryPool::SetBytes(MemoryReservation& reservation, size_t bytes) {
  stats_.used_bytes += bytes - std::exchange(reservation.bytes_, bytes);
  assert(stats_.used_bytes <= capacity_);
  if (std::exchange(reservation.recalled_, false)) reservation.job_.SetMemoryRecalled(false);
  changed_.notify_all();
}

TableHandle MemoryPool::Use(Entries::iterator entry) {
  entries_.splice(entries_.end(), entries_, entry);
  return entry->table;
}

}  // namespace pegbox::engine

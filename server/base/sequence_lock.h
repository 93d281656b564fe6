// A seqlock: readers take no lock, and check afterwards that no write overlapped their reads.
#pragma once

#include <atomic>
#include <cstdint>

namespace pegbox {

// Zeroed memory is an unlocked SequenceLock. The guarded data must be atomics, read with acquire
// and written with release.
class SequenceLock {
 public:
  // The version counter, which is odd during a write. A reader loads it before reading the data.
  uint32_t Version() const { return version_.load(std::memory_order_acquire); }
  // Whether the data read since Version() returned `version` is consistent: no write was in
  // progress then, and none has begun since.
  bool StillAt(uint32_t version) const {
    return version_.load(std::memory_order_relaxed) == (version & ~1U);
  }

  bool TryLock() {
    uint32_t even = version_.load(std::memory_order_relaxed) & ~1U;
    return version_.compare_exchange_strong(even, even + 1, std::memory_order_acquire);
  }
  void Unlock() {
    version_.store(version_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

 private:
  std::atomic<uint32_t> version_;
};

}  // namespace pegbox

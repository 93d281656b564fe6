// A lock that readers do not take: they check afterwards that no write came between.
#pragma once

#include <atomic>
#include <cstdint>

namespace pegbox {

// Free when all zeros. What it guards must be atomics, read with acquire and written with release.
class SequenceLock {
 public:
  // Odd during a write. A reader takes it before anything else.
  uint32_t Version() const { return version_.load(std::memory_order_acquire); }
  // Whether all that was read since then belongs together.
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

// The queue, the threads and the memory of one class of work.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

#include "server/engine/lease.h"
#include "server/engine/slots.h"
#include "server/engine/store.h"

namespace pegbox::engine {

// Lanes share nothing, so the work in one never waits for the work in another. Thread-safe.
class Lane {
 public:
  // What every call is charged besides its own data: about what its thread keeps resident.
  static constexpr size_t kBytesPerCall = size_t{48} << 10;

  struct Options {
    int slots;
    size_t queue_bytes;
    size_t store_bytes;
    bool low_priority = false;
  };

  explicit Lane(const Options& options);
  // Aborts the jobs and waits for their threads.
  ~Lane();

  // A place in the queue for a call that holds `bytes`, to be kept until its reply has been sent.
  // Throws an Error of kUnavailable when there is no room. An empty queue has room for any call.
  Lease Admit(size_t bytes);

  // Runs `work`, which must not throw, on a new thread. It waits for its turn at its first
  // checkpoint. Throws an Error of kUnavailable when the system has no thread to give.
  void Start(Limits limits, std::function<void(Job&)> work);

  // Waits until every place has been given back, or until `end`.
  void AwaitEmpty(Clock::time_point end);
  // Makes every job stop with an Error of kUnavailable.
  void Abort() { slots_.Abort(); }

  Store& store() { return store_; }

  struct Stats {
    Slots::Load slots;
    size_t queue_bytes;
    Store::Stats store;
  };
  Stats stats() const;

 private:
  const Options options_;
  Slots slots_;
  Store store_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  size_t queue_bytes_ = 0;
  int threads_ = 0;
};

}  // namespace pegbox::engine

// The queue, the threads and the memory of one class of work.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

#include "server/base/lease.h"
#include "server/engine/memory_pool.h"
#include "server/engine/scheduling/scheduler.h"

namespace pegbox::engine {

// Queues share nothing, so the work in one never waits for the work in another. Thread-safe.
class WorkQueue {
 public:
  // What every call is charged besides its own data: about what its thread keeps resident.
  static constexpr size_t kBytesPerCall = size_t{48} << 10;

  struct Options {
    int slots;
    size_t queue_bytes;
    size_t pool_bytes;
    bool low_priority = false;
  };

  explicit WorkQueue(const Options& options);
  // Aborts the jobs and waits for their threads.
  ~WorkQueue();

  // Admission control: a call's charge against the queue's byte budget, to be kept until its reply
  // has been sent. A call's data is charged at most half of the budget, so one call of any size
  // fits beside small ones, but two huge calls never fit. The constructor and Resize() throw an
  // Error of kUnavailable when there is no room.
  class Ticket {
   public:
    Ticket(WorkQueue& queue, size_t bytes);
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket();

    size_t bytes() const { return bytes_; }
    // Changes the number of bytes that the call holds. A smaller size always succeeds.
    void Resize(size_t bytes);

   private:
    WorkQueue& queue_;
    size_t bytes_ = 0;
    size_t charged_ = 0;
  };

  // Runs `work`, which must not throw, on a new thread. It waits for its turn at its first
  // checkpoint. Throws an Error of kUnavailable when the system has no thread to give.
  void Start(StopConditions limits, std::function<void(Job&)> work);

  // Makes every job stop with an Error of kUnavailable.
  void Abort() { scheduler_.Abort(); }

  MemoryPool& pool() { return pool_; }

  struct Stats {
    Scheduler::Load load;
    int calls;
    size_t queue_bytes;
    MemoryPool::Stats pool;
  };
  Stats stats() const;

 private:
  const Options options_;
  Scheduler scheduler_;
  MemoryPool pool_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int calls_ = 0;
  size_t queue_bytes_ = 0;
  int threads_ = 0;
};

}  // namespace pegbox::engine

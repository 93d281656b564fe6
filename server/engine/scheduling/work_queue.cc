#include "server/engine/scheduling/work_queue.h"

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "server/base/error.h"

namespace pegbox::engine {

WorkQueue::WorkQueue(const Options& options)
    : options_(options),
      scheduler_(options.slots, options.low_priority),
      pool_(options.pool_bytes) {}

WorkQueue::~WorkQueue() {
  Abort();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return threads_ == 0; });
}

WorkQueue::Ticket::Ticket(WorkQueue& queue, size_t bytes) : queue_(queue) { Resize(bytes); }

WorkQueue::Ticket::~Ticket() {
  const std::lock_guard lock(queue_.mutex_);
  queue_.queue_bytes_ -= charged_;
  --queue_.calls_;
}

void WorkQueue::Ticket::Resize(size_t bytes) {
  const size_t capacity = queue_.options_.queue_bytes;
  const size_t charge = std::min(bytes, capacity / 2) + kBytesPerCall;
  const std::lock_guard lock(queue_.mutex_);
  const size_t of_others = queue_.queue_bytes_ - charged_;
  if (charge > charged_ && of_others > 0 && of_others + charge > capacity) {
    throw Error(ErrorCode::kUnavailable, "the server's queue is full; retry with backoff");
  }
  if (charged_ == 0) ++queue_.calls_;
  queue_.queue_bytes_ = of_others + charge;
  charged_ = charge;
  bytes_ = bytes;
}

void WorkQueue::Start(StopConditions limits, std::function<void(Job&)> work) {
  std::unique_lock lock(mutex_);
  ++threads_;
  lock.unlock();
  Lease counted([this] {
    const std::lock_guard lock(mutex_);
    --threads_;
    changed_.notify_all();
  });
  try {
    std::thread([this, counted = std::move(counted), limits = std::move(limits),
                 work = std::move(work)]() mutable {
      // What `work` holds is freed here, while the queue still waits for this thread.
      scheduler_.Run(limits, std::exchange(work, nullptr));
    }).detach();
  } catch (const std::system_error&) {
    throw Error(ErrorCode::kUnavailable, "the server cannot start a thread; retry with backoff");
  }
}

WorkQueue::Stats WorkQueue::stats() const {
  const std::lock_guard lock(mutex_);
  return {scheduler_.load(), calls_, queue_bytes_, pool_.stats()};
}

}  // namespace pegbox::engine

#include "server/engine/work_queue.h"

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

Lease WorkQueue::Admit(size_t bytes) {
  bytes += kBytesPerCall;
  const std::lock_guard lock(mutex_);
  if (queue_bytes_ > 0 && queue_bytes_ + bytes > options_.queue_bytes) {
    throw Error(ErrorCode::kUnavailable, "the server's queue is full; retry with backoff");
  }
  queue_bytes_ += bytes;
  return Lease([this, bytes] {
    const std::lock_guard lock(mutex_);
    queue_bytes_ -= bytes;
  });
}

void WorkQueue::Start(Limits limits, std::function<void(Job&)> work) {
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
  return {scheduler_.load(), queue_bytes_, pool_.stats()};
}

}  // namespace pegbox::engine

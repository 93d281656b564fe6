#include "server/engine/lane.h"

#include <system_error>
#include <thread>
#include <utility>

#include "server/base/error.h"
#include "server/engine/machine.h"

namespace pegbox::engine {

Lane::Lane(const Options& options)
    : options_(options), slots_(options.slots), store_(options.store_bytes) {}

Lane::~Lane() {
  Abort();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return threads_ == 0; });
}

Lease Lane::Admit(size_t bytes) {
  bytes += kBytesPerCall;
  const std::lock_guard lock(mutex_);
  if (queue_bytes_ > 0 && queue_bytes_ + bytes > options_.queue_bytes) {
    throw Error(ErrorCode::kUnavailable, "the server's queue is full; retry with backoff");
  }
  queue_bytes_ += bytes;
  return Lease([this, bytes] {
    const std::lock_guard lock(mutex_);
    queue_bytes_ -= bytes;
    changed_.notify_all();
  });
}

void Lane::Start(Limits limits, std::function<void(Job&)> work) {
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
      if (options_.low_priority) LowerThreadPriority();
      // What `work` holds is freed here, while the lane still waits for this thread.
      slots_.Run(limits, std::exchange(work, nullptr));
    }).detach();
  } catch (const std::system_error&) {
    throw Error(ErrorCode::kUnavailable, "the server cannot start a thread; retry with backoff");
  }
}

void Lane::AwaitEmpty(Clock::time_point end) {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, end, [this] { return queue_bytes_ == 0; });
}

Lane::Stats Lane::stats() const {
  const std::lock_guard lock(mutex_);
  return {slots_.load(), queue_bytes_, store_.stats()};
}

}  // namespace pegbox::engine

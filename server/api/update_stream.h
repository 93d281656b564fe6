// Paces the messages of a stream.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "server/api/methods.h"
#include "server/base/units.h"

namespace pegbox::api {

// News goes out at once, and the latest message twice a second. A thread of its own sees to that,
// since the work may be waiting for its turn or building a table. Thread-safe.
class UpdateStream {
 public:
  explicit UpdateStream(Method::SendUpdate send) : send_(std::move(send)) {}

  // Messages go out for as long as the returned thread lives. `first` is sent unless the work has
  // something better to say within a moment.
  std::jthread Begin(std::string first) {
    latest_ = std::move(first);
    due_ = Clock::now() + kFirstWait;
    return std::jthread([this](const std::stop_token& stop) {
      std::unique_lock lock(mutex_);
      while (!timer_.wait_until(lock, stop, Clock::time_point(due_),
                                [&] { return stop.stop_requested(); })) {
        if (Clock::now() >= due_) SendLatest();
      }
    });
  }

  void Offer(std::string message, bool is_news) {
    const std::lock_guard lock(mutex_);
    latest_ = std::move(message);
    if (is_news) SendLatest();
  }

 private:
  static constexpr Duration kFirstWait = std::chrono::milliseconds(50);
  static constexpr Duration kPeriod = std::chrono::milliseconds(500);

  void SendLatest() {
    send_(latest_);
    due_ = Clock::now() + kPeriod;
  }

  const Method::SendUpdate send_;
  std::mutex mutex_;
  std::condition_variable_any timer_;
  std::string latest_;
  Clock::time_point due_;
};

}  // namespace pegbox::api

// Counts the requests whose responses have not yet been sent, so that a shutdown can wait for them.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "server/base/units.h"

namespace pegbox::http {

// Thread-safe.
class RequestsInFlight {
 public:
  // One request, for as long as this lives.
  class Entry {
   public:
    explicit Entry(RequestsInFlight& requests) : count_(requests.count_) { ++count_; }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { --count_; }

   private:
    std::atomic<int>& count_;
  };

  // Waits until the count is zero, or until `end`. Polling delays a shutdown by a millisecond, and
  // spares every request a lock.
  void AwaitNone(Clock::time_point end) const {
    while (count_ > 0 && Clock::now() < end) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

 private:
  std::atomic<int> count_ = 0;
};

}  // namespace pegbox::http

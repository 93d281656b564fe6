// Waits for SIGTERM or SIGINT, for a graceful shutdown.
#pragma once

#include <atomic>
#include <future>
#include <memory>

namespace pegbox::app {

// Make one before any other thread starts, so that every thread inherits the blocked signals.
class StopSignal {
 public:
  // Until Defer(), a signal ends the process at once with status 0: there is nothing to drain.
  StopSignal();

  // From now on the first signal makes Wait() return.
  void Defer() { *deferred_ = true; }
  void Wait() const { received_.wait(); }

 private:
  std::shared_ptr<std::atomic<bool>> deferred_ = std::make_shared<std::atomic<bool>>(false);
  std::future<void> received_;
};

}  // namespace pegbox::app

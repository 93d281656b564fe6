// Lets a command run a final callback when it is stopped by Ctrl-C or SIGTERM.
#pragma once

#include <atomic>
#include <csignal>
#include <functional>
#include <thread>

namespace pegbox::client {

// While this object exists, either signal runs `on_signal` on a separate thread, and then ends the
// process as the signal would have, without waiting for any call or move in progress. Construct it
// before any other thread starts, since threads inherit which signals are blocked.
class InterruptionHandler {
 public:
  explicit InterruptionHandler(std::function<void()> on_signal);
  ~InterruptionHandler();

 private:
  void AwaitSignal();

  std::function<void()> on_signal_;
  sigset_t signals_ = {};
  std::atomic<bool> dismissed_ = false;
  std::thread thread_;
};

}  // namespace pegbox::client

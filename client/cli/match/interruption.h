// Lets a command have a last word when it is stopped by Ctrl-C or SIGTERM.
#pragma once

#include <atomic>
#include <csignal>
#include <functional>
#include <thread>

namespace pegbox::client {

// While this exists, either signal runs `last_word` on a thread of its own, and then ends the
// process as the signal would have. No call or move in progress is waited for. It must be made
// before any other thread starts, since threads inherit which signals are blocked.
class InterruptionHandler {
 public:
  explicit InterruptionHandler(std::function<void()> last_word);
  ~InterruptionHandler();

 private:
  void AwaitSignal();

  std::function<void()> last_word_;
  sigset_t signals_ = {};
  std::atomic<bool> dismissed_ = false;
  std::thread thread_;
};

}  // namespace pegbox::client

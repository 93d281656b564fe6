// Workers that stand in for the engine in tests of the solvers.
#pragma once

#include <atomic>
#include <thread>

#include "server/base/error.h"
#include "server/base/worker.h"

namespace pegbox::testing {

// Throws `reason` at every checkpoint after the first `allowed`.
template <typename Reason>
class StoppingWorker : public Worker {
 public:
  StoppingWorker(int allowed, Reason reason) : allowed_(allowed), reason_(std::move(reason)) {}

  void Checkpoint() override {
    if (allowed_ == 0) throw Reason(reason_);
    --allowed_;
  }

 private:
  int allowed_;
  Reason reason_;
};

inline StoppingWorker<Error> CancelledAfter(int checkpoints) {
  return {checkpoints, Error(ErrorCode::kCancelled, "cancelled")};
}

inline StoppingWorker<OutOfTime> OutOfTimeAfter(int checkpoints) { return {checkpoints, {}}; }

// Has one helper thread, which is recalled after every `stay` checkpoints and then joins again.
class HelpedWorker : public Worker {
 public:
  explicit HelpedWorker(int stay = 1 << 30) : stay_(stay) {}

  void Share(const std::function<void(Worker&)>& task) override {
    const std::jthread thread([&](const std::stop_token& ended) {
      while (!ended.stop_requested()) {
        try {
          Helper helper(ended, stay_);
          task(helper);
          return;
        } catch (const Recalled&) {
          continue;
        }
      }
    });
    task(*this);
  }

 private:
  struct Recalled {};

  class Helper : public Worker {
   public:
    Helper(std::stop_token ended, int stay) : ended_(std::move(ended)), stay_(stay) {}
    void Checkpoint() override {
      if (ended_.stop_requested() || stay_-- == 0) throw Recalled{};
    }

   private:
    std::stop_token ended_;
    int stay_;
  };

  int stay_;
};

}  // namespace pegbox::testing

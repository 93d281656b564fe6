// A solver's interface to the scheduler: cooperative cancellation, and help from idle threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pegbox {

// Thrown by Worker::Checkpoint() once a call's `time_limit` has passed. It is not a failure: work
// that takes a time limit catches it, and returns its best result so far.
struct OutOfTime {};

// One thread's handle on a piece of work. This base class never stops and has no helpers.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  // Solvers call this every millisecond or so, at points where they can unwind, and with no lock
  // held. It throws when the work must stop, and may block while the work gives way to other work.
  virtual void Checkpoint() {}

  // Runs `task` on this thread, with this worker. Meanwhile any idle thread may run it too, with a
  // worker of its own, whose Checkpoint() throws once that thread is wanted elsewhere or this
  // thread's run has ended. So `task` must be able to finish the job alone, and a helper may join
  // or leave at any time. Returns, or rethrows this thread's exception, once every helper has left.
  virtual void Share(const std::function<void(Worker&)>& task) { task(*this); }
};

// A parallel for loop: calls `step` once for each index below `count`, in any order and on any
// helper, with a checkpoint between steps. A step should take about a millisecond, and must not
// throw.
void ShareSteps(Worker& worker, size_t count, const std::function<void(size_t)>& step);

}  // namespace pegbox

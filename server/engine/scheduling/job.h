// One call's work, as the engine runs it.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "server/base/error.h"
#include "server/base/memory/memory_account.h"
#include "server/base/units.h"
#include "server/base/worker.h"

namespace pegbox::engine {

// What ends a job before it is done. Both times are counted from `arrival`.
struct StopConditions {
  Clock::time_point arrival = Clock::now();
  Duration deadline = kForever;
  Duration max_solve_time = kForever;
  std::stop_token cancelled = {};
};

inline Error ShuttingDown() { return {ErrorCode::kUnavailable, "the server is shutting down"}; }

// A Worker with the controls that the engine needs: time limits, priority and waiting. This base
// class runs a look-up, which is never stopped and never waits for a slot (see Scheduler).
class Job : public Worker {
 public:
  // Makes checkpoints throw OutOfTime once `limit` has passed since the call's arrival, or sooner
  // if the reply would otherwise miss the call's StopConditions.
  virtual void LimitTime(Duration /*limit*/) {}

  // Whether the job ran out of time because `max_solve_time` was shorter than its own time limit.
  virtual bool WasCutShortByServer() const { return false; }

  // Lowers the job's priority as if it had already run this long, for work that is expected to be
  // hard.
  virtual void Handicap(Duration /*run_time*/) {}

  // Lets other jobs run until `ready` is true, and throws whatever a checkpoint would. `ready`
  // should block for a few milliseconds before it returns false.
  virtual void Await(const std::function<bool()>& ready) {
    while (!ready()) Checkpoint();
  }

  // These two are for the memory pool, and may be called on any thread.
  // How long the job has had a slot, with its handicap.
  virtual Duration run_time() const { return {}; }
  // While this is set, checkpoints throw MemoryRecalled, even one that is waiting for a slot.
  virtual void SetMemoryRecalled(bool /*recalled*/) {}
};

}  // namespace pegbox::engine

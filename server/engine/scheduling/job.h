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

// This base class runs a look-up: it is never stopped and never waits for its turn.
class Job : public Worker {
 public:
  // Makes checkpoints throw OutOfTime from `limit` after the call's arrival, or from early enough
  // for the reply to meet the call's StopConditions.
  virtual void LimitTime(Duration /*limit*/) {}

  // Whether the time ran out at the server's longest solve time, before the job's own limit.
  virtual bool WasCutShortByServer() const { return false; }

  // Ranks the job as if it had already run this long, for work that is expected to be hard.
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

// A cooperative scheduler that decides which jobs run.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "server/engine/scheduling/job.h"

namespace pegbox::engine {

// The longest time limit that lets a reply meet `deadline`, while `waiting` jobs want a slot.
Duration LongestTimeLimit(Duration deadline, int waiting);

// A slot is the right to use one core. Every job has a thread of its own, but only one that holds a
// slot gets past a checkpoint. So a job can give way without losing its work, and can be stopped
// just as well while it waits.
//
// The policy is a multilevel feedback queue: jobs rank by level, lowest first, and within a level
// by arrival. A job's level rises each time that its run time doubles, so a long search gives way
// to a new one, and jobs of similar age seldom swap. Slots that no job wants are lent to helper
// threads (Worker::Share).
//
// A job whose time limit has passed goes before all others, to write its reply. It borrows a slot
// at once, without waiting for the holder's next checkpoint. Each slot can be borrowed once, so at
// most twice as many threads as slots ever want a core. Thread-safe.
class Scheduler {
 public:
  // With `low_priority`, jobs and helpers run at a lower priority than the rest of the process. The
  // exception is a job whose deadline comes soon after its time limit.
  explicit Scheduler(int slots, bool low_priority = false)
      : count_(slots), low_priority_(low_priority), free_(slots) {}
  // No job may be running.
  ~Scheduler();

  // Runs `work` on this thread. It takes a slot at its first checkpoint.
  void Run(const StopConditions& limits, const std::function<void(Job&)>& work);

  // From now on every checkpoint throws an Error of kUnavailable.
  void Abort();

  struct Load {
    int busy;     // Slots held by jobs and helpers.
    int waiting;  // Jobs that want one.
  };
  Load load() const;

 private:
  class ScheduledJob;
  class Helper;
  using Rank = std::pair<int, uint64_t>;  // Level and arrival; the least runs first.

  // A task passed to Worker::Share(), which helper threads may join.
  struct SharedTask {
    const std::function<void(Worker&)>& task;
    ScheduledJob& owner;
    int helpers = 0;
    bool ended = false;
  };

  // These need the mutex.
  void Release();
  void Dispatch();

  void Help(bool lower_priority);

  const int count_;
  const bool low_priority_;
  mutable std::mutex mutex_;
  int free_;  // At most zero whenever a job is waiting, and below zero while slots are borrowed.
  uint64_t arrivals_ = 0;
  bool aborted_ = false;
  std::map<Rank, ScheduledJob*> waiting_;
  std::deque<ScheduledJob*> replying_;  // Out of time, and waiting to write their replies.
  std::vector<SharedTask*> offers_;
  std::condition_variable help_wanted_;
  std::vector<std::thread> helpers_;  // Started by the first offer.
};

}  // namespace pegbox::engine

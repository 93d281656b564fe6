#include "server/engine/scheduling/scheduler.h"

#include <algorithm>
#include <bit>
#include <string>

#include "server/base/error.h"
#include "server/base/lease.h"
#include "server/base/units.h"
#include "server/engine/machine.h"

namespace pegbox::engine {
namespace {

using namespace std::chrono_literals;

// The run time at which a job leaves level 0.
constexpr Duration kFirstTurn = 10ms;

// A time limit ends this long before a deadline, or at three quarters of it if that is later.
constexpr Duration kReplyTime = 200ms;
// It ends sooner by this much for each job that is waiting, up to three eighths of the deadline. So
// the replies to a burst of calls are spread out, and have time to leave a busy host.
constexpr Duration kReplyTimePerJob = 2ms;

// On a busy host a thread of low priority can wait this long for a core.
constexpr Duration kLongestWaitForCore = 2s;

// Thrown to a helper whose slot is wanted by a job, or whose task has ended.
struct Recalled {};

}  // namespace

Duration LongestTimeLimit(Duration deadline, int waiting) {
  return deadline - std::min(deadline / 4, kReplyTime) -
         std::min(deadline / 8 * 3, waiting * kReplyTimePerJob);
}

// The job on its own thread. The scheduler's mutex guards whatever other threads see of it.
class Scheduler::ScheduledJob final : public Job {
 public:
  ScheduledJob(Scheduler& scheduler, const StopConditions& limits)
      : scheduler_(scheduler),
        limits_(limits),
        end_(std::min(limits.deadline, limits.max_solve_time)) {
    const std::lock_guard lock(scheduler_.mutex_);
    arrival_ = scheduler_.arrivals_++;
  }

  ~ScheduledJob() override {
    const std::lock_guard lock(scheduler_.mutex_);
    GiveUpSlot();
  }

  void LimitTime(Duration limit) override {
    end_ = std::min(limit, LongestTimeLimit(end_, scheduler_.load().waiting));
    has_time_limit_ = true;
    is_limited_by_server_ = limits_.max_solve_time < std::min(limit, limits_.deadline);
  }

  bool WasCutShortByServer() const override { return is_limited_by_server_ && is_out_of_time_; }

  void Handicap(Duration run_time) override {
    const std::lock_guard lock(scheduler_.mutex_);
    run_time_ += run_time;
  }

  Duration run_time() const override {
    const std::lock_guard lock(scheduler_.mutex_);
    return run_time_;
  }

  void SetMemoryRecalled(bool recalled) override {
    const std::lock_guard lock(scheduler_.mutex_);
    memory_recalled_ = recalled;
    Wake();
  }

  void Checkpoint() override {
    if (!std::exchange(has_begun_, true) && WantsLowPriority()) LowerThreadPriority();
    std::unique_lock lock(scheduler_.mutex_);
    const Clock::time_point now = Clock::now();
    ThrowIfStopped(lock, now);
    if (has_slot_) {
      run_time_ += now - std::exchange(counted_until_, now);
      const bool is_first =
          scheduler_.waiting_.empty() || rank() < scheduler_.waiting_.begin()->first;
      if (is_first && scheduler_.free_ >= 0) return;
      GiveUpSlot();
    }
    scheduler_.waiting_.emplace(rank(), this);
    scheduler_.Dispatch();
    wake_.wait_until(lock, limits_.arrival + end_,
                     [this] { return has_slot_ || memory_recalled_ || IsUnwanted(); });
    scheduler_.waiting_.erase(rank());
    counted_until_ = Clock::now();
    ThrowIfStopped(lock, counted_until_);
  }

  void Await(const std::function<bool()>& ready) override {
    do {
      std::unique_lock lock(scheduler_.mutex_);
      GiveUpSlot();
      ThrowIfStopped(lock, Clock::now());
    } while (!ready());
    Checkpoint();
  }

  void Share(const std::function<void(Worker&)>& task) override {
    SharedTask offer{task, *this};
    const Lease withdraw([&] {
      std::unique_lock lock(scheduler_.mutex_);
      std::erase(scheduler_.offers_, &offer);
      offer.ended = true;
      wake_.wait(lock, [&] { return offer.helpers == 0; });
    });
    {
      const std::lock_guard lock(scheduler_.mutex_);
      while (std::ssize(scheduler_.helpers_) < scheduler_.count_ - 1) {
        // A new thread starts with the priority of this one.
        scheduler_.helpers_.emplace_back(&Scheduler::Help, &scheduler_,
                                         scheduler_.low_priority_ && !WantsLowPriority());
      }
      scheduler_.offers_.push_back(&offer);
      scheduler_.Dispatch();
    }
    task(*this);
  }

  // These need the mutex.
  void Wake() { wake_.notify_one(); }
  void Grant() {
    has_slot_ = true;
    Wake();
  }

 private:
  Rank rank() const {
    return {std::bit_width(static_cast<uint64_t>(run_time_ / kFirstTurn)), arrival_};
  }

  // A priority cannot be raised again, so a job that must reply promptly never lowers its own.
  bool WantsLowPriority() const {
    const bool must_reply_promptly =
        has_time_limit_ && limits_.deadline - end_ < kLongestWaitForCore;
    return scheduler_.low_priority_ && !must_reply_promptly;
  }

  void GiveUpSlot() {
    if (std::exchange(has_slot_, false)) scheduler_.Release();
  }

  bool IsUnwanted() const { return scheduler_.aborted_ || limits_.cancelled.stop_requested(); }

  // Writing a reply is work too. Without a slot for it, every job of a burst would do that at once.
  void AwaitSlotToReply(std::unique_lock<std::mutex>& lock) {
    scheduler_.replying_.push_back(this);
    scheduler_.Dispatch();
    wake_.wait(lock, [this] { return has_slot_ || IsUnwanted(); });
    if (!has_slot_) std::erase(scheduler_.replying_, this);
  }

  void ThrowIfStopped(std::unique_lock<std::mutex>& lock, Clock::time_point now) {
    const bool late = now - limits_.arrival >= end_;
    if (late && has_time_limit_ && !has_slot_) AwaitSlotToReply(lock);
    if (scheduler_.aborted_) throw ShuttingDown();
    if (late && !has_time_limit_) throw TooLate();
    if (limits_.cancelled.stop_requested()) {
      throw Error(ErrorCode::kCancelled, "the call was cancelled");
    }
    is_out_of_time_ = late;
    if (late) throw OutOfTime{};
    if (memory_recalled_) throw MemoryRecalled{};
  }

  Error TooLate() const {
    if (limits_.deadline <= limits_.max_solve_time) {
      return {ErrorCode::kDeadlineExceeded, "no answer before the call's deadline"};
    }
    return Error(ErrorCode::kDeadlineExceeded,
                 fmt::format("no answer within this server's longest solve time, {}",
                             FormatDuration(limits_.max_solve_time)))
        .WithRemedy(Remedy::kMaxSolveTime);
  }

  Scheduler& scheduler_;
  const StopConditions& limits_;
  Duration end_;  // From the call's arrival.
  bool has_time_limit_ = false;
  bool is_limited_by_server_ = false;
  bool is_out_of_time_ = false;
  bool has_begun_ = false;
  bool memory_recalled_ = false;
  uint64_t arrival_;
  Duration run_time_{};
  Clock::time_point counted_until_;
  bool has_slot_ = false;
  std::condition_variable wake_;
};

// One visit of a helper thread to an offer, in a borrowed slot.
class Scheduler::Helper final : public Worker {
 public:
  // Needs the mutex.
  Helper(Scheduler& scheduler, SharedTask& offer) : scheduler_(scheduler), offer_(offer) {
    --scheduler_.free_;
    ++offer_.helpers;
  }

  // Needs the mutex.
  ~Helper() override {
    if (!recalled_) {
      // The task has nothing left for a helper.
      std::erase(scheduler_.offers_, &offer_);
      scheduler_.Release();
    }
    --offer_.helpers;
    offer_.owner.Wake();
  }

  void Checkpoint() override {
    const std::lock_guard lock(scheduler_.mutex_);
    if (!recalled_ && (offer_.ended || !scheduler_.waiting_.empty() || scheduler_.free_ < 0)) {
      // Handing the slot over at once spares the other helpers when one job is waiting.
      recalled_ = true;
      scheduler_.Release();
    }
    if (recalled_) throw Recalled{};
  }

 private:
  Scheduler& scheduler_;
  SharedTask& offer_;
  bool recalled_ = false;
};

Scheduler::~Scheduler() {
  Abort();
  for (std::thread& helper : helpers_) helper.join();
}

void Scheduler::Run(const StopConditions& limits, const std::function<void(Job&)>& work) {
  ScheduledJob owner(*this, limits);
  const std::stop_callback wake_when_cancelled(limits.cancelled, [&] {
    const std::lock_guard lock(mutex_);
    owner.Wake();
  });
  work(owner);
}

void Scheduler::Abort() {
  const std::lock_guard lock(mutex_);
  aborted_ = true;
  for (const auto& [rank, owner] : waiting_) owner->Wake();
  for (ScheduledJob* const job : replying_) job->Wake();
  help_wanted_.notify_all();
}

Scheduler::Load Scheduler::load() const {
  const std::lock_guard lock(mutex_);
  return {count_ - std::max(free_, 0), static_cast<int>(waiting_.size() + replying_.size())};
}

void Scheduler::Release() {
  ++free_;
  Dispatch();
}

void Scheduler::Dispatch() {
  for (; free_ > -count_ && !replying_.empty(); --free_) {
    replying_.front()->Grant();
    replying_.pop_front();
  }
  for (; free_ > 0 && !waiting_.empty(); --free_) {
    waiting_.extract(waiting_.begin()).mapped()->Grant();
  }
  if (free_ > 0 && !offers_.empty()) help_wanted_.notify_all();
}

void Scheduler::Help(bool lower_priority) {
  if (lower_priority) LowerThreadPriority();
  std::unique_lock lock(mutex_);
  while (true) {
    help_wanted_.wait(lock, [this] { return aborted_ || (free_ > 0 && !offers_.empty()); });
    if (aborted_) return;
    SharedTask& offer =
        **std::min_element(offers_.begin(), offers_.end(),
                           [](SharedTask* a, SharedTask* b) { return a->helpers < b->helpers; });
    Helper helper(*this, offer);
    lock.unlock();
    try {
      offer.task(helper);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the owner can finish the task alone.
    }
    lock.lock();
  }
}

}  // namespace pegbox::engine

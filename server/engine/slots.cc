#include "server/engine/slots.h"

#include <algorithm>
#include <bit>
#include <string>

#include "server/base/error.h"
#include "server/base/units.h"
#include "server/engine/lease.h"

namespace pegbox::engine {
namespace {

using namespace std::chrono_literals;

// The run time at which a job leaves level 0.
constexpr Duration kFirstTurn = 10ms;

// A time limit ends this long before a deadline, or a quarter of the way back if that is less.
constexpr Duration kReplyTime = 200ms;

struct Recalled {};

}  // namespace

// The job on its own thread. The slots' mutex guards whatever other threads see of it.
class Slots::Owner final : public Job {
 public:
  Owner(Slots& slots, const Limits& limits)
      : slots_(slots), limits_(limits), end_(std::min(limits.deadline, limits.max_solve_time)) {
    const std::lock_guard lock(slots_.mutex_);
    arrival_ = slots_.arrivals_++;
  }

  ~Owner() override {
    const std::lock_guard lock(slots_.mutex_);
    GiveUpSlot();
  }

  void LimitTime(Duration limit) override {
    end_ = std::min(limit, end_ - std::min(end_ / 4, kReplyTime));
    has_time_limit_ = true;
  }

  void Handicap(Duration run_time) override { run_time_ += run_time; }

  void Checkpoint() override {
    std::unique_lock lock(slots_.mutex_);
    const Clock::time_point now = Clock::now();
    ThrowIfStopped(now);
    if (has_slot_) {
      run_time_ += now - std::exchange(counted_until_, now);
      if (slots_.waiting_.empty() || rank() < slots_.waiting_.begin()->first) return;
      GiveUpSlot();
    }
    slots_.waiting_.emplace(rank(), this);
    slots_.Dispatch();
    wake_.wait_until(lock, limits_.arrival + end_, [this] {
      return has_slot_ || slots_.aborted_ || limits_.cancelled.stop_requested();
    });
    slots_.waiting_.erase(rank());
    counted_until_ = Clock::now();
    ThrowIfStopped(counted_until_);
  }

  void Await(const std::function<bool()>& ready) override {
    do {
      const std::lock_guard lock(slots_.mutex_);
      GiveUpSlot();
      ThrowIfStopped(Clock::now());
    } while (!ready());
    Checkpoint();
  }

  void Share(const std::function<void(Worker&)>& task) override {
    Offer offer{task, *this};
    const Lease withdraw([&] {
      std::unique_lock lock(slots_.mutex_);
      std::erase(slots_.offers_, &offer);
      offer.ended = true;
      wake_.wait(lock, [&] { return offer.helpers == 0; });
    });
    {
      const std::lock_guard lock(slots_.mutex_);
      while (std::ssize(slots_.helpers_) < slots_.count_ - 1) {
        slots_.helpers_.emplace_back(&Slots::Help, &slots_);
      }
      slots_.offers_.push_back(&offer);
      slots_.Dispatch();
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

  void GiveUpSlot() {
    if (std::exchange(has_slot_, false)) slots_.Release();
  }

  void ThrowIfStopped(Clock::time_point now) const {
    if (slots_.aborted_) throw ShuttingDown();
    const bool late = now - limits_.arrival >= end_;
    if (late && !has_time_limit_) throw Error(ErrorCode::kDeadlineExceeded, WhyLate());
    if (limits_.cancelled.stop_requested()) {
      throw Error(ErrorCode::kCancelled, "the call was cancelled");
    }
    if (late) throw OutOfTime{};
  }

  std::string WhyLate() const {
    if (limits_.deadline <= limits_.max_solve_time) return "no answer before the call's deadline";
    return fmt::format("no answer within this server's longest solve time, {} (--max-solve-time)",
                       FormatDuration(limits_.max_solve_time));
  }

  Slots& slots_;
  const Limits& limits_;
  Duration end_;  // From the call's arrival.
  bool has_time_limit_ = false;
  uint64_t arrival_;
  Duration run_time_{};
  Clock::time_point counted_until_;
  bool has_slot_ = false;
  std::condition_variable wake_;
};

// One visit of a helper thread to an offer, in a borrowed slot.
class Slots::Helper final : public Worker {
 public:
  // Needs the mutex.
  Helper(Slots& slots, Offer& offer) : slots_(slots), offer_(offer) {
    --slots_.free_;
    ++offer_.helpers;
  }

  // Needs the mutex.
  ~Helper() override {
    if (!recalled_) {
      // The task has nothing left for a helper.
      std::erase(slots_.offers_, &offer_);
      slots_.Release();
    }
    --offer_.helpers;
    offer_.owner.Wake();
  }

  void Checkpoint() override {
    const std::lock_guard lock(slots_.mutex_);
    if (!recalled_ && (offer_.ended || !slots_.waiting_.empty())) {
      // Handing the slot over at once spares the other helpers when one job is waiting.
      recalled_ = true;
      slots_.Release();
    }
    if (recalled_) throw Recalled{};
  }

 private:
  Slots& slots_;
  Offer& offer_;
  bool recalled_ = false;
};

Slots::~Slots() {
  Abort();
  for (std::thread& helper : helpers_) helper.join();
}

void Slots::Run(const Limits& limits, const std::function<void(Job&)>& work) {
  Owner owner(*this, limits);
  const std::stop_callback wake_when_cancelled(limits.cancelled, [&] {
    const std::lock_guard lock(mutex_);
    owner.Wake();
  });
  work(owner);
}

void Slots::Abort() {
  const std::lock_guard lock(mutex_);
  aborted_ = true;
  for (const auto& [rank, owner] : waiting_) owner->Wake();
  help_wanted_.notify_all();
}

Slots::Load Slots::load() const {
  const std::lock_guard lock(mutex_);
  return {count_ - free_, static_cast<int>(waiting_.size())};
}

void Slots::Release() {
  ++free_;
  Dispatch();
}

void Slots::Dispatch() {
  for (; free_ > 0 && !waiting_.empty(); --free_) {
    waiting_.extract(waiting_.begin()).mapped()->Grant();
  }
  if (free_ > 0 && !offers_.empty()) help_wanted_.notify_all();
}

void Slots::Help() {
  std::unique_lock lock(mutex_);
  while (true) {
    help_wanted_.wait(lock, [this] { return aborted_ || (free_ > 0 && !offers_.empty()); });
    if (aborted_) return;
    Offer& offer = **std::min_element(offers_.begin(), offers_.end(),
                                      [](Offer* a, Offer* b) { return a->helpers < b->helpers; });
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

#include "server/engine/scheduling/work_queue.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <latch>
#include <memory>
#include <thread>
#include <vector>

#include "server/base/units.h"
#include "tests/engine/outcomes.h"
#include "tests/support/eventually.h"

namespace pegbox::engine {
namespace {

using testing::Eventually;
using namespace std::chrono_literals;

WorkQueue::Options WithSlots(int slots) { return {slots, kMiB, kMiB}; }

// The future holds whatever `work` throws. A job that nothing else stops fails in the end.
std::future<void> Start(WorkQueue& queue, std::function<void(Job&)> work,
                        StopConditions limits = {}) {
  limits.max_solve_time = std::min<Duration>(limits.max_solve_time, testing::kPatience);
  return StartOn(queue, limits, std::move(work));
}

[[noreturn]] void Spin(Worker& worker) {
  while (true) {
    worker.Checkpoint();
    std::this_thread::yield();
  }
}

void TakeTurn(Job& job) { job.Checkpoint(); }

void AwaitWaiting(const WorkQueue& queue, int jobs) {
  Eventually([&] { return queue.stats().load.waiting == jobs; });
}

// A queue whose only slot is held by a job that makes no checkpoint until the test ends.
class BlockedQueueTest : public ::testing::Test {
 protected:
  BlockedQueueTest() {
    Start(queue, [this](Job& job) {
      job.Checkpoint();
      holding_.count_down();
      Eventually([&] { return released_.try_wait(); });
    });
    Eventually([&] { return holding_.try_wait(); });
  }
  ~BlockedQueueTest() override {
    if (!released_.try_wait()) Release();
  }

  void Release() { released_.count_down(); }

 private:
  std::latch holding_{1};
  std::latch released_{1};

 protected:
  WorkQueue queue{WithSlots(1)};
};

TEST_F(BlockedQueueTest, CancelledJobLeavesTheQueue) {
  std::stop_source cancel;
  std::future<void> job = Start(queue, TakeTurn, {.cancelled = cancel.get_token()});
  AwaitWaiting(queue, 1);
  cancel.request_stop();
  EXPECT_THAT([&] { job.get(); }, FailsWith(ErrorCode::kCancelled));
  EXPECT_EQ(queue.stats().load.waiting, 0);
}

TEST_F(BlockedQueueTest, DeadlinesPassWhileAJobWaits) {
  const std::shared_future<void> late = Start(queue, TakeTurn, {.deadline = 5ms});
  EXPECT_THAT([&] { late.get(); }, FailsWith(ErrorCode::kDeadlineExceeded, "call's deadline"));
  const std::shared_future<void> slow = Start(queue, TakeTurn, {.max_solve_time = 5ms});
  EXPECT_THAT([&] { slow.get(); }, FailsWith(ErrorCode::kDeadlineExceeded, "longest solve time"));
}

TEST_F(BlockedQueueTest, TimeLimitIsCutToEndBeforeADeadlineAndIsNoError) {
  const auto limited_to = [](Duration limit) {
    return [limit](Job& job) {
      job.LimitTime(limit);
      EXPECT_THROW(job.Checkpoint(), OutOfTime);
      EXPECT_THROW(job.Checkpoint(), OutOfTime);
    };
  };
  Start(queue, limited_to(5ms)).get();
  Start(queue, limited_to(kForever), {.deadline = 5ms}).get();
  Start(queue, limited_to(kForever), {.max_solve_time = 5ms}).get();
}

TEST_F(BlockedQueueTest, JobsThatRunOutOfTimeTogetherReplyOneAtATime) {
  std::atomic<int> replying = 0;
  std::latch may_reply(1);
  std::vector<std::future<void>> jobs;
  while (jobs.size() < 20) {
    jobs.push_back(Start(queue, [&](Job& job) {
      job.LimitTime(0s);
      EXPECT_THROW(job.Checkpoint(), OutOfTime);
      EXPECT_EQ(++replying, 1);
      may_reply.wait();
      --replying;
    }));
  }
  AwaitWaiting(queue, 19);
  may_reply.count_down();
  for (std::future<void>& job : jobs) job.get();
}

TEST(WorkQueueTest, OneCallOfAnySizeFitsBesideSmallOnes) {
  WorkQueue queue(WithSlots(1));
  WorkQueue::Ticket small(queue, 0);
  WorkQueue::Ticket huge(queue, kGiB);
  EXPECT_NO_THROW(WorkQueue::Ticket(queue, 0));
  EXPECT_THROW(small.Resize(kGiB), Error);
  huge.Resize(0);
  EXPECT_NO_THROW(small.Resize(kGiB));
}

TEST(SchedulerTest, TimeLimitLeavesMoreTimeToReplyInACrowd) {
  EXPECT_EQ(LongestTimeLimit(10s, 0), 9800ms);
  EXPECT_EQ(LongestTimeLimit(400ms, 0), 300ms);
  EXPECT_EQ(LongestTimeLimit(400ms, 10), 280ms);
  EXPECT_EQ(LongestTimeLimit(400ms, 200), 150ms);
}

TEST_F(BlockedQueueTest, AbortEndsAWaitingJob) {
  std::future<void> job = Start(queue, TakeTurn);
  AwaitWaiting(queue, 1);
  queue.Abort();
  EXPECT_THAT([&] { job.get(); }, FailsWith(ErrorCode::kUnavailable));
}

TEST_F(BlockedQueueTest, JobsRunByLevelAndThenByArrival) {
  std::vector<int> order;
  std::vector<std::future<void>> jobs;
  for (const Duration handicap : {Duration(10s), Duration(0s), Duration(1s), Duration(0s)}) {
    const auto number = static_cast<int>(jobs.size());
    jobs.push_back(Start(queue, [&, handicap, number](Job& job) {
      job.Handicap(handicap);
      job.Checkpoint();
      order.push_back(number);
    }));
    AwaitWaiting(queue, number + 1);
  }
  Release();
  for (std::future<void>& job : jobs) job.get();
  EXPECT_THAT(order, ::testing::ElementsAre(1, 3, 2, 0));
}

TEST(WorkQueueTest, EndlessSearchGivesWayToANewJobAndCarriesOn) {
  WorkQueue queue(WithSlots(1));
  std::latch started(1);
  std::atomic<bool> overtaken = false;
  std::future<void> search = Start(queue, [&](Job& job) {
    job.Checkpoint();
    started.count_down();
    while (!overtaken) job.Checkpoint();
  });
  Eventually([&] { return started.try_wait(); });
  Start(queue, [&](Job& job) {
    job.Checkpoint();
    overtaken = true;
  }).get();
  EXPECT_NO_THROW(search.get());
}

TEST(WorkQueueTest, RunningJobStopsWhenCancelled) {
  WorkQueue queue(WithSlots(1));
  std::stop_source cancel;
  const auto cancel_and_spin = [&](Job& job) {
    job.Checkpoint();
    cancel.request_stop();
    Spin(job);
  };
  std::future<void> job = Start(queue, cancel_and_spin, {.cancelled = cancel.get_token()});
  EXPECT_THAT([&] { job.get(); }, FailsWith(ErrorCode::kCancelled));
}

TEST(WorkQueueTest, JobThatAwaitsSomethingHoldsNoSlot) {
  WorkQueue queue(WithSlots(1));
  std::latch awaiting(1);
  std::promise<void> gift;
  std::future<void> waiter = Start(queue, [&](Job& job) {
    job.Checkpoint();
    awaiting.count_down();
    const std::future<void> given = gift.get_future();
    job.Await([&] { return given.wait_for(1ms) == std::future_status::ready; });
  });
  Eventually([&] { return awaiting.try_wait(); });
  Start(queue, [&](Job& job) {
    job.Handicap(kForever);
    job.Checkpoint();
    gift.set_value();
  }).get();
  EXPECT_NO_THROW(waiter.get());
}

TEST(WorkQueueTest, HelperIsRecalledForANewJobAndThenComesBack) {
  WorkQueue queue(WithSlots(2));
  std::atomic<int> visits = 0;
  std::future<void> shared = Start(queue, [&](Job& job) {
    job.Checkpoint();
    job.Share([&](Worker& worker) {
      // The owner makes no checkpoint, so only the helper's slot can be had.
      if (&worker == &job) {
        Eventually([&] { return visits == 2; });
        return;
      }
      ++visits;
      Spin(worker);
    });
  });
  Eventually([&] { return visits > 0; });
  Start(queue, [&](Job& job) {
    job.Checkpoint();
    EXPECT_EQ(visits, 1);
  }).get();
  shared.get();
  EXPECT_EQ(visits, 2);
}

TEST(WorkQueueTest, CrowdOfSharedJobsMakesEveryStepOnceWithinItsSlots) {
  constexpr int kSlots = 3;
  constexpr size_t kSteps = 500;
  WorkQueue queue(WithSlots(kSlots));
  std::atomic<int> running = 0;
  const auto work = [&](Job& job) {
    job.Checkpoint();
    std::vector<int> made(kSteps);
    ShareSteps(job, kSteps, [&](size_t step) {
      EXPECT_LE(++running, kSlots);
      ++made[step];
      --running;
    });
    EXPECT_THAT(made, ::testing::Each(1));
  };
  std::vector<std::future<void>> jobs(40);
  for (std::future<void>& job : jobs) job = Start(queue, work);
  for (std::future<void>& job : jobs) job.get();
}

TEST(WorkQueueTest, QueueIsBoundedInBytes) {
  WorkQueue queue(WithSlots(1));
  std::optional<WorkQueue::Ticket> first(std::in_place, queue, kMiB / 2);
  EXPECT_THAT([&] { WorkQueue::Ticket(queue, kMiB / 2); },
              FailsWith(ErrorCode::kUnavailable, "queue is full"));
  EXPECT_NO_THROW(WorkQueue::Ticket(queue, kKiB));
  first.reset();
  EXPECT_EQ(queue.stats().queue_bytes, 0);
  EXPECT_NO_THROW(WorkQueue::Ticket(queue, 2 * kMiB)) << "an empty queue takes any call";
}

TEST(WorkQueueTest, LowPriorityAffectsOnlyJobsWhoseReplyIsNotDueSoon) {
  const auto niceness = [] { return getpriority(PRIO_PROCESS, gettid()); };
  const int before = niceness();
  if (before == 19) GTEST_SKIP() << "there is no lower priority";
  WorkQueue queue({1, kMiB, kMiB, true});
  const auto niceness_with = [&](std::optional<Duration> time_limit, Duration deadline) {
    int during = 0;
    const auto work = [&](Job& job) {
      if (time_limit) job.LimitTime(*time_limit);
      job.Checkpoint();
      during = niceness();
    };
    Start(queue, work, {.deadline = deadline}).get();
    return during;
  };
  EXPECT_GT(niceness_with(std::nullopt, 30s), before);
  EXPECT_GT(niceness_with(20s, kForever), before);
  EXPECT_EQ(niceness_with(kForever, 30s), before);
  EXPECT_EQ(niceness(), before);
}

TEST_F(BlockedQueueTest, RecallOfMemoryReachesAJobThatWaitsForASlot) {
  std::atomic<Job*> waiting = nullptr;
  std::future<void> job = Start(queue, [&](Job& self) {
    waiting = &self;
    self.Checkpoint();
  });
  AwaitWaiting(queue, 1);
  waiting.load()->SetMemoryRecalled(true);
  EXPECT_THROW(job.get(), MemoryRecalled);
}

}  // namespace
}  // namespace pegbox::engine

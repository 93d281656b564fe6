#include "server/engine/memory_pool.h"

#include <gtest/gtest.h>

#include <future>
#include <latch>
#include <random>
#include <thread>
#include <vector>

#include "server/base/units.h"
#include "tests/engine/outcomes.h"

namespace pegbox::engine {
namespace {

int ValueOf(const AnyTable& table) { return *static_cast<const int*>(table.get()); }

AnyTable Put(MemoryPool& pool, int value, size_t bytes = kMiB) {
  Job job;
  return pool.FindOrBuild(std::to_string(value), bytes, job,
                          [&] { return std::make_shared<int>(value); });
}

// Tells when it has had to wait, and then waits or gives up.
class WaitingJob : public Job {
 public:
  explicit WaitingJob(bool gives_up = false) : gives_up_(gives_up) {}

  void Await(const std::function<bool()>& ready) override {
    if (gives_up_) throw Error(ErrorCode::kCancelled, "gave up");
    waiting.count_down();
    Job::Await(ready);
  }

  std::latch waiting{1};

 private:
  bool gives_up_;
};

TEST(MemoryPoolTest, EvictsTheLeastRecentlyUsedTableThatNobodyHolds) {
  MemoryPool pool(3 * kMiB);
  const AnyTable held = Put(pool, 1);
  Put(pool, 2);
  Put(pool, 3);
  pool.Find("2");
  Put(pool, 4);
  EXPECT_TRUE(pool.Has("1"));
  EXPECT_TRUE(pool.Has("2"));
  EXPECT_FALSE(pool.Has("3"));
  EXPECT_EQ(pool.stats().used_bytes, 3 * kMiB);
  EXPECT_EQ(pool.stats().evictions, 1);
  EXPECT_EQ(pool.Available(), 2 * kMiB);
}

TEST(MemoryPoolTest, RefusesWhatCanNeverFit) {
  MemoryPool pool(kMiB);
  EXPECT_THAT([&] { Put(pool, 1, 2 * kMiB); },
              FailsWith(ErrorCode::kResourceExhausted, "needs 2.0 MiB"));
  EXPECT_FALSE(pool.Has("1"));
}

TEST(MemoryPoolTest, ReservationWaitsForMemoryAndEvictsNothingInVain) {
  MemoryPool pool(3 * kMiB);
  Job job;
  Put(pool, 1);
  Lease first = pool.Reserve(2 * kMiB, job);
  WaitingJob waiter;
  const std::jthread second([&] { pool.Reserve(2 * kMiB, waiter); });
  waiter.waiting.wait();
  EXPECT_TRUE(pool.Has("1"));
  first = {};
}

// A build that has begun, and ends when the test says how.
class BuildInFlightTest : public ::testing::Test {
 protected:
  BuildInFlightTest() {
    builder = std::async(std::launch::async, [this] {
      Job job;
      return pool.FindOrBuild("key", kMiB, job, [this] {
        begun_.count_down();
        return std::make_shared<int>(outcome.get_future().get());
      });
    });
    begun_.wait();
  }

  AnyTable Join(Job& job) {
    return pool.FindOrBuild("key", kMiB, job, [] { return std::make_shared<int>(2); });
  }

  MemoryPool pool{kMiB};
  std::promise<int> outcome;
  std::future<AnyTable> builder;

 private:
  std::latch begun_{1};
};

TEST_F(BuildInFlightTest, IsSharedAndSurvivesAWaiterWhoGivesUp) {
  WaitingJob patient;
  std::future<AnyTable> joined = std::async(std::launch::async, [&] { return Join(patient); });
  patient.waiting.wait();
  WaitingJob impatient(true);
  EXPECT_THAT([&] { Join(impatient); }, FailsWith(ErrorCode::kCancelled));
  EXPECT_EQ(pool.Find("key"), nullptr);

  outcome.set_value(1);
  EXPECT_EQ(joined.get(), builder.get());
  EXPECT_EQ(pool.stats().builds, 1);
}

TEST_F(BuildInFlightTest, IsTakenOverWhenTheBuilderGivesUp) {
  WaitingJob patient;
  std::future<AnyTable> joined = std::async(std::launch::async, [&] { return Join(patient); });
  patient.waiting.wait();
  outcome.set_exception(std::make_exception_ptr(Error(ErrorCode::kCancelled, "gave up")));
  EXPECT_EQ(ValueOf(joined.get()), 2);
  EXPECT_EQ(pool.stats().used_bytes, kMiB);
}

TEST(MemoryPoolTest, ThreadsAlwaysGetTheirOwnTableWithinTheCapacity) {
  MemoryPool pool(4 * kMiB);
  std::vector<std::jthread> threads(6);
  for (size_t seed = 0; seed < threads.size(); ++seed) {
    threads[seed] = std::jthread([&pool, seed] {
      std::mt19937 random(seed);
      for (int i = 0; i < 200; ++i) {
        const auto value = static_cast<int>(random() % 10);
        EXPECT_EQ(ValueOf(Put(pool, value)), value);
        EXPECT_LE(pool.stats().used_bytes, pool.capacity());
      }
    });
  }
}

}  // namespace
}  // namespace pegbox::engine

#include "server/engine/store.h"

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

AnyTable Put(Store& store, int value, size_t bytes = kMiB) {
  Job job;
  return store.FindOrBuild(std::to_string(value), bytes, job,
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

TEST(StoreTest, EvictsTheLeastRecentlyUsedTableThatNobodyHolds) {
  Store store(3 * kMiB);
  const AnyTable held = Put(store, 1);
  Put(store, 2);
  Put(store, 3);
  store.Find("2");
  Put(store, 4);
  EXPECT_TRUE(store.Has("1"));
  EXPECT_TRUE(store.Has("2"));
  EXPECT_FALSE(store.Has("3"));
  EXPECT_EQ(store.stats().used_bytes, 3 * kMiB);
  EXPECT_EQ(store.stats().evictions, 1);
  EXPECT_EQ(store.Available(), 2 * kMiB);
}

TEST(StoreTest, RefusesWhatCanNeverFit) {
  Store store(kMiB);
  EXPECT_THAT([&] { Put(store, 1, 2 * kMiB); },
              FailsWith(ErrorCode::kResourceExhausted, "needs 2.0 MiB"));
  EXPECT_FALSE(store.Has("1"));
}

TEST(StoreTest, ReservationWaitsForMemoryAndEvictsNothingInVain) {
  Store store(3 * kMiB);
  Job job;
  Put(store, 1);
  Lease first = store.Reserve(2 * kMiB, job);
  WaitingJob waiter;
  const std::jthread second([&] { store.Reserve(2 * kMiB, waiter); });
  waiter.waiting.wait();
  EXPECT_TRUE(store.Has("1"));
  first = {};
}

// A build that has begun, and ends when the test says how.
class BuildInFlightTest : public ::testing::Test {
 protected:
  BuildInFlightTest() {
    builder = std::async(std::launch::async, [this] {
      Job job;
      return store.FindOrBuild("key", kMiB, job, [this] {
        begun_.count_down();
        return std::make_shared<int>(outcome.get_future().get());
      });
    });
    begun_.wait();
  }

  AnyTable Join(Job& job) {
    return store.FindOrBuild("key", kMiB, job, [] { return std::make_shared<int>(2); });
  }

  Store store{kMiB};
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
  EXPECT_EQ(store.Find("key"), nullptr);

  outcome.set_value(1);
  EXPECT_EQ(joined.get(), builder.get());
  EXPECT_EQ(store.stats().builds, 1);
}

TEST_F(BuildInFlightTest, IsTakenOverWhenTheBuilderGivesUp) {
  WaitingJob patient;
  std::future<AnyTable> joined = std::async(std::launch::async, [&] { return Join(patient); });
  patient.waiting.wait();
  outcome.set_exception(std::make_exception_ptr(Error(ErrorCode::kCancelled, "gave up")));
  EXPECT_EQ(ValueOf(joined.get()), 2);
  EXPECT_EQ(store.stats().used_bytes, kMiB);
}

TEST(StoreTest, ThreadsAlwaysGetTheirOwnTableWithinTheCapacity) {
  Store store(4 * kMiB);
  std::vector<std::jthread> threads(6);
  for (size_t seed = 0; seed < threads.size(); ++seed) {
    threads[seed] = std::jthread([&store, seed] {
      std::mt19937 random(seed);
      for (int i = 0; i < 200; ++i) {
        const auto value = static_cast<int>(random() % 10);
        EXPECT_EQ(ValueOf(Put(store, value)), value);
        EXPECT_LE(store.stats().used_bytes, store.capacity());
      }
    });
  }
}

}  // namespace
}  // namespace pegbox::engine

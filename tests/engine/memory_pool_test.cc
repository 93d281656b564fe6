#include "server/engine/memory_pool.h"

#include <gtest/gtest.h>

#include <future>
#include <latch>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include "server/base/units.h"
#include "tests/engine/outcomes.h"
#include "tests/support/eventually.h"

namespace pegbox::engine {
namespace {

using testing::Eventually;

// Tables that take no time to make, and can be told apart: value N is the grid 1xN.
TableHandle TableOf(int value) {
  Worker worker;
  return TableHandle(
      std::make_shared<const boxes::Table>(boxes::Grid(1, value), boxes::Rules::kClassic, worker));
}

int ValueOf(const TableHandle& table) { return table.As<boxes::Table>()->grid().columns(); }

TableHandle Put(MemoryPool& pool, int value, size_t bytes = kMiB) {
  Job job;
  return pool.FindOrLoad(std::to_string(value), bytes, job, [&] { return TableOf(value); });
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
  const TableHandle held = Put(pool, 1);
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
  std::optional<MemoryReservation> first(std::in_place, pool, job);
  first->Reserve(2 * kMiB);
  WaitingJob waiter;
  const std::jthread second([&] { MemoryReservation(pool, waiter).Reserve(2 * kMiB); });
  Eventually([&] { return waiter.waiting.try_wait(); });
  EXPECT_TRUE(pool.Has("1"));
  first.reset();
}

TEST(TableHandleTest, GivesOnlyTheTypeThatItHolds) {
  EXPECT_EQ(TableHandle().As<pegs::Table>(), nullptr);
  EXPECT_EQ(ValueOf(TableOf(2)), 2);
  EXPECT_THROW(TableOf(2).As<pegs::Table>(), std::bad_variant_access);
}

// A search that has run for some time, with its reservation.
class Searcher : public Job {
 public:
  Searcher(MemoryPool& pool, Duration run_time) : run_time_(run_time), memory(pool, *this) {}

  Duration run_time() const override { return run_time_; }
  void SetMemoryRecalled(bool recalled) override { is_recalled = recalled; }

 private:
  Duration run_time_;

 public:
  std::atomic<bool> is_recalled = false;
  MemoryReservation memory;
};

TEST(MemoryPoolTest, ReservationGrowsByEvictingTablesAndNoFurther) {
  MemoryPool pool(4 * kMiB);
  Put(pool, 1);
  Searcher search(pool, {});
  EXPECT_TRUE(search.memory.TryResize(3 * kMiB));
  EXPECT_TRUE(pool.Has("1"));
  EXPECT_FALSE(search.memory.TryResize(5 * kMiB));
  EXPECT_TRUE(pool.Has("1"));
  EXPECT_TRUE(search.memory.TryResize(4 * kMiB));
  EXPECT_FALSE(pool.Has("1"));
  EXPECT_EQ(pool.stats().used_bytes, 4 * kMiB);
}

TEST(MemoryPoolTest, NewSearchRecallsMemoryFromTheLargestOldOneButEqualsDoNot) {
  using namespace std::chrono_literals;
  MemoryPool pool(8 * kMiB);
  Searcher small(pool, 10s);
  Searcher large(pool, 10s);
  ASSERT_TRUE(small.memory.TryResize(3 * kMiB));
  ASSERT_TRUE(large.memory.TryResize(5 * kMiB));

  EXPECT_FALSE(Searcher(pool, 9s).memory.TryResize(3 * kMiB));
  EXPECT_FALSE(Searcher(pool, 60s).memory.TryResize(kMiB)) << "an older one takes nothing";
  EXPECT_FALSE(small.is_recalled || large.is_recalled);

  Searcher young(pool, 1s);
  EXPECT_FALSE(young.memory.TryResize(3 * kMiB));
  EXPECT_FALSE(young.memory.TryResize(3 * kMiB));
  EXPECT_TRUE(large.is_recalled);
  EXPECT_FALSE(small.is_recalled);

  EXPECT_TRUE(large.memory.TryResize(kMiB));
  EXPECT_FALSE(large.is_recalled);
  EXPECT_TRUE(young.memory.TryResize(3 * kMiB));
}

TEST(MemoryPoolTest, TableRecallsMemoryFromASearch) {
  MemoryPool pool(4 * kMiB);
  Searcher search(pool, {});
  ASSERT_TRUE(search.memory.TryResize(4 * kMiB));
  EXPECT_EQ(pool.Available(), 4 * kMiB);
  const std::jthread giver([&] {
    Eventually([&] { return search.is_recalled.load(); });
    search.memory.TryResize(0);
  });
  EXPECT_EQ(ValueOf(Put(pool, 1)), 1);
}

// A build that has begun, and ends when the test says how.
class BuildInFlightTest : public ::testing::Test {
 protected:
  BuildInFlightTest() {
    builder = std::async(std::launch::async, [this] {
      Job job;
      return pool.FindOrLoad("key", kMiB, job, [this] {
        begun_.count_down();
        return TableOf(outcome.get_future().get());
      });
    });
    Eventually([&] { return begun_.try_wait(); });
  }

  TableHandle Join(Job& job) {
    return pool.FindOrLoad("key", kMiB, job, [] { return TableOf(2); });
  }

  MemoryPool pool{kMiB};
  std::promise<int> outcome;
  std::future<TableHandle> builder;

 private:
  std::latch begun_{1};
};

TEST_F(BuildInFlightTest, IsSharedAndSurvivesAWaiterWhoGivesUp) {
  WaitingJob patient;
  std::future<TableHandle> joined = std::async(std::launch::async, [&] { return Join(patient); });
  Eventually([&] { return patient.waiting.try_wait(); });
  WaitingJob impatient(true);
  EXPECT_THAT([&] { Join(impatient); }, FailsWith(ErrorCode::kCancelled));
  EXPECT_FALSE(pool.Find("key"));

  outcome.set_value(1);
  EXPECT_EQ(joined.get().As<boxes::Table>(), builder.get().As<boxes::Table>());
  EXPECT_EQ(pool.stats().builds, 1);
}

TEST_F(BuildInFlightTest, IsTakenOverWhenTheBuilderGivesUp) {
  WaitingJob patient;
  std::future<TableHandle> joined = std::async(std::launch::async, [&] { return Join(patient); });
  Eventually([&] { return patient.waiting.try_wait(); });
  outcome.set_exception(std::make_exception_ptr(Error(ErrorCode::kCancelled, "gave up")));
  EXPECT_EQ(ValueOf(joined.get()), 2);
  EXPECT_EQ(pool.stats().used_bytes, kMiB);
}

TEST(MemoryPoolTest, ThreadsAlwaysGetTheirOwnTableWithinTheCapacity) {
  MemoryPool pool(2 * kMiB);
  std::vector<std::jthread> threads(6);
  for (size_t seed = 0; seed < threads.size(); ++seed) {
    threads[seed] = std::jthread([&pool, seed] {
      std::mt19937 random(seed);
      for (int i = 0; i < 200; ++i) {
        const auto value = static_cast<int>(1 + random() % 4);
        EXPECT_EQ(ValueOf(Put(pool, value)), value);
        EXPECT_LE(pool.stats().used_bytes, pool.capacity());
      }
    });
  }
}

}  // namespace
}  // namespace pegbox::engine

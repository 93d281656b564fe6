#include "server/grpc/upload_limiter.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <list>

#include "tests/engine/outcomes.h"
#include "tests/support/eventually.h"

namespace pegbox::rpc {
namespace {

struct FakeUpload final : UploadLimiter::Upload {
  explicit FakeUpload(std::string peer) : peer(std::move(peer)) {}
  std::string Peer() const override { return peer; }
  void BeginUpload() override { has_begun = true; }
  void AbandonUpload() override { is_abandoned = true; }

  std::string peer;
  std::atomic<bool> has_begun = false;
  std::atomic<bool> is_abandoned = false;
};

class UploadLimiterTest : public ::testing::Test {
 protected:
  explicit UploadLimiterTest(Duration patience = kForever) : limiter(patience) {}

  // Starts this many, and returns the last.
  FakeUpload& Start(size_t count, const std::string& peer, bool is_batch) {
    while (count-- > 0) limiter.Start(uploads.emplace_back(peer), is_batch);
    return uploads.back();
  }

  std::list<FakeUpload> uploads;
  UploadLimiter limiter;
};

TEST_F(UploadLimiterTest, BatchesOfAllConnectionsTakeTurns) {
  EXPECT_TRUE(Start(UploadLimiter::kBatchPermits, "a", true).has_begun);
  const FakeUpload& first = Start(1, "b", true);
  const FakeUpload& second = Start(1, "c", true);
  EXPECT_FALSE(first.has_begun);
  EXPECT_TRUE(Start(1, "a", false).has_begun);
  limiter.End(uploads.front());
  limiter.End(uploads.front());
  EXPECT_TRUE(first.has_begun);
  EXPECT_FALSE(second.has_begun);
}

TEST_F(UploadLimiterTest, OtherCallsWaitOnlyForTheirOwnConnection) {
  FakeUpload& own = Start(UploadLimiter::kSinglePermits + 1, "greedy", false);
  EXPECT_TRUE(own.has_begun);
  const FakeUpload& waiting = Start(1, "greedy", false);
  EXPECT_FALSE(waiting.has_begun);
  EXPECT_TRUE(Start(1, "other", false).has_begun);
  limiter.End(own);
  EXPECT_TRUE(waiting.has_begun);
}

TEST_F(UploadLimiterTest, RefusesWhenTooManyWait) {
  Start(UploadLimiter::kBatchPermits + UploadLimiter::kMaxWaitingPerGroup, "a", true);
  EXPECT_THAT([&] { Start(1, "b", true); }, FailsWith(ErrorCode::kUnavailable));
  Start(UploadLimiter::kSinglePermits + 1, "b", false);
  Start(UploadLimiter::kMaxWaiting - UploadLimiter::kMaxWaitingPerGroup, "b", false);
  EXPECT_THAT([&] { Start(1, "b", false); }, FailsWith(ErrorCode::kUnavailable));
  EXPECT_TRUE(Start(1, "c", false).has_begun);
}

class ImpatientLimiterTest : public UploadLimiterTest {
 protected:
  ImpatientLimiterTest() : UploadLimiterTest(std::chrono::milliseconds(5)) {}
};

TEST_F(ImpatientLimiterTest, OnlyAnUploadThatHasNotArrivedLosesItsPermit) {
  for (size_t i = 1; i < UploadLimiter::kBatchPermits; ++i) {
    EXPECT_TRUE(limiter.Arrived(Start(1, "a", true)));
  }
  FakeUpload& stalled = Start(1, "a", true);
  const FakeUpload& next = Start(1, "b", true);
  testing::Eventually([&] { return next.has_begun.load(); });
  EXPECT_FALSE(limiter.Arrived(stalled));
}

TEST_F(ImpatientLimiterTest, AbandonsSlowUploadsRatherThanLetThemPileUp) {
  Start(UploadLimiter::kSinglePermits, "other", false);
  const FakeUpload& last = Start(5, "slow", false);
  testing::Eventually([&] { return last.has_begun.load(); });
  const auto is_going = [](const FakeUpload& one) {
    return one.peer == "slow" && !one.is_abandoned;
  };
  EXPECT_EQ(std::ranges::count_if(uploads, is_going), 2);
}

}  // namespace
}  // namespace pegbox::rpc

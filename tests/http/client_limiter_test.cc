#include "server/http/client_limiter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>

#include "server/base/error.h"

namespace pegbox::http {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

struct Crowd {
  // The clients begin to wait in the order of their numbers.
  Crowd(const ClientLimiter::Capacity& limits, int count) : limiter(limits) {
    for (int i = 0; i < count; ++i) {
      clients.emplace_back(limiter, [this, i] { dropped.push_back(i); }).BeginWait();
    }
  }

  ClientLimiter limiter;
  std::deque<ClientLimiter::Client> clients;
  std::vector<int> dropped;
};

TEST(ClientLimiter, DropsTheLongestWaitButNeverACallBeingSolved) {
  Crowd crowd({.waiting_connections = 3}, 4);
  EXPECT_THAT(crowd.dropped, ElementsAre(0));
  crowd.clients[1].EndWait();
  crowd.clients[0].BeginWait();
  crowd.clients[1].BeginWait();
  EXPECT_THAT(crowd.dropped, ElementsAre(0, 2));
}

TEST(ClientLimiter, RefusesABodyWhileTheOthersAreBrisk) {
  Crowd crowd({.body_bytes = kMiB, .patience = kForever}, 3);
  crowd.clients[0].Hold(kMiB);
  EXPECT_THROW(crowd.clients[1].Hold(64 * kKiB), Error);
  crowd.clients[1].Hold(ClientLimiter::kSmallBodyBytes);
  crowd.clients.pop_front();
  crowd.clients.back().Hold(kMiB);
  EXPECT_THAT(crowd.dropped, IsEmpty());
}

TEST(ClientLimiter, TakesRoomFromAsFewSlowClientsAsItMust) {
  Crowd crowd({.body_bytes = 3 * kMiB, .patience = {}}, 5);
  for (const int slow : {1, 2, 3}) crowd.clients[slow].Hold(kMiB);
  crowd.clients[4].Hold(2 * kMiB);
  EXPECT_THAT(crowd.dropped, ElementsAre(1, 2));
}

TEST(ClientLimiter, DropsOnlyThoseThatHaveWaitedTooLong) {
  Crowd patient({.longest_wait = kForever}, 2);
  patient.limiter.DropExpired();
  EXPECT_THAT(patient.dropped, IsEmpty());
  Crowd hasty({.longest_wait = {}}, 2);
  hasty.clients[0].EndWait();
  hasty.limiter.DropExpired();
  EXPECT_THAT(hasty.dropped, ElementsAre(1));
}

}  // namespace
}  // namespace pegbox::http

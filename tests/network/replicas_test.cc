// A client that retries loses no call when a replica stops, whether it balances or HAProxy does.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <list>
#include <optional>

#include "tests/network/client.h"
#include "tests/network/haproxy.h"

namespace pegbox::testing {
namespace {

using ::testing::IsEmpty;

enum class Route { kDirect, kHaproxy };

class StopTest : public ::testing::TestWithParam<Route> {
 protected:
  // Stops one of two replicas under the traffic, and returns the failures.
  std::vector<std::string> StopUnder(const load::Message& request, int callers,
                                     bool with_long_call = false) {
    WatchedServer leaving({"--grace", "1.5s"});
    const Client direct(leaving.address());
    std::optional<PendingCall> long_call;
    if (with_long_call) long_call.emplace(direct.Start(EndlessRequest()));
    leaving.AwaitLongCalls(with_long_call ? 1 : 0);

    std::optional<Haproxy> proxy;
    if (GetParam() == Route::kHaproxy)
      proxy.emplace(std::vector{staying_.address(), leaving.address()});
    const Client client(proxy ? proxy->address() : staying_.address() + "," + leaving.address());
    Traffic traffic(client, callers, request);
    Eventually([&] { return leaving.Metric("pegbox_cache_hits_total") > callers; });
    leaving.Signal(SIGTERM);
    EXPECT_EQ(leaving.Wait().status, 0);
    traffic.AwaitCalls(callers);
    return traffic.Finish();
  }

 private:
  ServerProcess staying_;
};

TEST_P(StopTest, FailsNoQuickCall) {
  for (int stop = 0; stop < 3; ++stop) EXPECT_THAT(StopUnder(QuickRequest(), 32), IsEmpty());
}

TEST_P(StopTest, FailsNoCallWhileItWaitsForALongOne) {
  EXPECT_THAT(StopUnder(QuickRequest(), 64, /*with_long_call=*/true), IsEmpty());
}

TEST_P(StopTest, CutsNoLargeReply) { EXPECT_THAT(StopUnder(RequestOfLargeReply(), 4), IsEmpty()); }

INSTANTIATE_TEST_SUITE_P(Either, StopTest, ::testing::Values(Route::kDirect, Route::kHaproxy),
                         [](const auto& test) {
                           return test.param == Route::kDirect ? "Direct" : "Haproxy";
                         });

TEST(HaproxyTest, SearchStopsWhenItsClientExits) {
  WatchedServer server({"--max-solve-time", "1h"});
  const Haproxy proxy({server.address()});
  Process client({{ProgramPath("pegbox"), "--server", proxy.address(), "--timeout", "1h", "predict",
                   "--size", "5x5", "--rules", "classic"}});
  server.AwaitLongCalls(1);
  client.Signal(SIGKILL);
  server.AwaitLongCalls(0);
  EXPECT_EQ(server.Metric(R"(pegbox_calls_total{rpc="PredictWinner",status="CANCELLED"})"), 1);
}

TEST(HaproxyTest, SlowCallsHoldBackNoQuickOne) {
  constexpr int kSlowCalls = 300;
  WatchedServer server({"--threads", "1"});
  const Haproxy proxy({server.address()});
  const Client client(proxy.address());
  std::list<PendingCall> slow;
  while (slow.size() < kSlowCalls) slow.push_back(client.Start(EndlessRequest()));
  server.AwaitLongCalls(kSlowCalls);
  EXPECT_EQ(client.Start(QuickRequest()).code(), grpc::OK);
  EXPECT_FALSE(slow.front().has_ended());
}

}  // namespace
}  // namespace pegbox::testing

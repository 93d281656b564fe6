// A connection's age, its keepalive and its address cost no call.
#include <gmock/gmock.h>
#include <grpc/grpc.h>
#include <gtest/gtest.h>

#include "tests/network/client.h"
#include "tests/network/haproxy.h"

namespace pegbox::testing {
namespace {

using namespace std::chrono_literals;

TEST(ConnectionTest, MaxAgeCutsNoLargeReply) {
  const ServerProcess server({"--max-connection-age", "100ms"});
  const Haproxy proxy({server.address()});
  for (const std::string& address : {server.address(), proxy.address()}) {
    const Client client(address);
    Traffic traffic(client, 4, RequestOfLargeReply());
    traffic.AwaitCalls(200);
    EXPECT_THAT(traffic.Finish(), ::testing::IsEmpty()) << address;
  }
}

// gRPC's default ends a silent call at the third ping that it finds too early. gRPC's client leaves
// a second between pings.
TEST(ConnectionTest, KeepaliveEndsNoLongCall) {
  const ServerProcess server({"--threads", "1"});
  const Client client(server.address(), {{GRPC_ARG_KEEPALIVE_TIME_MS, 250},
                                         {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
                                         {GRPC_ARG_ENABLE_RETRIES, 0}});
  const grpc::Status status = client.Start(EndlessRequest(), 6s).Wait().status;
  EXPECT_EQ(status.error_code(), grpc::DEADLINE_EXCEEDED) << status.error_message();
}

TEST(ConnectionTest, HostNameIsServedOnIpv4) {
  Process server({{ProgramPath("pegbox-server"), "--listen", "localhost:0"}});
  const int port = std::stoi(server.AwaitLog("serving on localhost:"));
  EXPECT_EQ(Client("127.0.0.1:" + std::to_string(port)).Start(QuickRequest()).code(), grpc::OK);
}

TEST(ConnectionTest, UnknownMethodIsUnimplemented) {
  const ServerProcess server;
  EXPECT_EQ(Client(server.address()).Start("/pegbox.v1.SolverService/Other", "").code(),
            grpc::UNIMPLEMENTED);
}

}  // namespace
}  // namespace pegbox::testing

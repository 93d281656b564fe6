// No client's requests take the server past its memory, or cost another client a call.
#include <gmock/gmock.h>
#include <grpc/compression.h>
#include <grpc/grpc.h>
#include <gtest/gtest.h>

#include <list>

#include "tests/load/usage.h"
#include "tests/network/client.h"

namespace pegbox::testing {
namespace {

constexpr const char* kPredict = "/pegbox.v1.SolverService/PredictWinner";
constexpr const char* kPredictBatch = "/pegbox.v1.SolverService/BatchPredictWinners";
constexpr const char* kHealthCheck = "/grpc.health.v1.Health/Check";

std::string Repeated(std::string_view bytes, size_t count) {
  std::string all;
  while (count-- > 0) all += bytes;
  return all;
}

class LimitsTest : public ::testing::Test {
 protected:
  static constexpr int kMemoryMiB = 32;

  ~LimitsTest() override {
#ifndef PEGBOX_SANITIZED
    EXPECT_LT(load::PeakResidentMiB(server.pid()), kMemoryMiB + load::kSpareMiB);
#endif
  }

  // Sends the illegal request a hundred times at once, on one connection.
  void Flood(const std::string& path, const std::string& request) const {
    const Client bystander(server.address(), {{GRPC_ARG_ENABLE_RETRIES, 0}});
    const PendingCall search = bystander.Start(EndlessRequest(), 2 * kPatience);
    Traffic traffic(bystander, 1, QuickRequest());
    std::list<PendingCall> flood;
    while (flood.size() < 100) flood.push_back(client.Start(path, request));
    for (const PendingCall& call : flood) EXPECT_EQ(call.code(), grpc::INVALID_ARGUMENT);
    EXPECT_THAT(traffic.Finish(), ::testing::IsEmpty());
    EXPECT_FALSE(search.has_ended());
  }

  ServerProcess server{{"--memory", std::to_string(kMemoryMiB) + "MiB", "--threads", "2"}};
  const Client client{server.address()};
};

TEST_F(LimitsTest, CompressedRequestsAreAnsweredUpTo4MiBInflated) {
  const std::string expected = client.Start(RequestOfLargeReply()).Wait().reply;
  ASSERT_GT(expected.size(), 400'000);
  for (const int algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
    const Client zipping(server.address(),
                         {{GRPC_COMPRESSION_CHANNEL_DEFAULT_ALGORITHM, algorithm}});
    EXPECT_EQ(zipping.Start(RequestOfLargeReply()).Wait().reply, expected);
    // The same field many times: with_best_line, and the name of a service.
    EXPECT_EQ(zipping.Start(kPredict, Repeated("\x30\x01", 500)).code(), grpc::OK);
    EXPECT_EQ(zipping.Start(kHealthCheck, Repeated({"\x0A\x00", 2}, 500)).code(), grpc::OK);
  }
}

TEST_F(LimitsTest, CompressedRequestIsNotInflatedPastTheLimit) {
  const Client zipping(server.address(),
                       {{GRPC_COMPRESSION_CHANNEL_DEFAULT_ALGORITHM, GRPC_COMPRESS_GZIP}});
  const std::string zeros(size_t{200} << 20, '\0');
  EXPECT_EQ(zipping.Start(kPredict, zeros).code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(zipping.Start(kHealthCheck, zeros).code(), grpc::INVALID_ARGUMENT);
}

TEST_F(LimitsTest, FloodOfLargeRequestsSparesOtherClients) {
  constexpr size_t kCount = (2 << 20) - 8;
  Flood(kPredict, Repeated({"\x2A\x00", 2}, kCount));  // Empty moves.
}

TEST_F(LimitsTest, FloodOfLargeBatchesSparesOtherClients) {
  constexpr size_t kCount = (2 << 20) - 8;
  Flood(kPredictBatch, Repeated({"\x0A\x00", 2}, kCount));  // Empty requests.
}

TEST_F(LimitsTest, TinyFieldsDoNotParseIntoMuchMemory) {
  constexpr size_t kCount = 2'000'000;
  const std::string unknown_strings = Repeated({"\x7A\x00", 2}, kCount);
  // As field 1 and as an unknown group. The length is 4,000,000 as a varint.
  const std::string nested = "\x0A\x80\x92\xF4\x01" + unknown_strings;
  const std::string grouped = '\x7B' + unknown_strings + '\x7C';
  for (const std::string& request : {unknown_strings, nested, grouped}) {
    EXPECT_EQ(client.Start(kPredictBatch, request).code(), grpc::INVALID_ARGUMENT);
  }
}

}  // namespace
}  // namespace pegbox::testing

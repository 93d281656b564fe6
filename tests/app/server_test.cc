// The real pegbox-server, over the network.
#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>
#include <gtest/gtest.h>

#include <csignal>
#include <future>
#include <sstream>

#include "grpc/health/v1/health.grpc.pb.h"
#include "pegbox/v1/solver_service.grpc.pb.h"
#include "tests/support/certificates.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace pegbox::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Channel = std::shared_ptr<grpc::Channel>;
using Health = grpc::health::v1::HealthCheckResponse;

Channel Connect(const ServerProcess& server,
                const std::shared_ptr<grpc::ChannelCredentials>& credentials =
                    grpc::InsecureChannelCredentials(),
                const std::string& server_name = "") {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  if (!server_name.empty()) arguments.SetSslTargetNameOverride(server_name);
  return grpc::CreateCustomChannel(server.address(), credentials, arguments);
}

grpc::StatusCode Score(const Channel& channel, const std::string& board = std::string(19, '#')) {
  v1::ScoreBoardRequest request;
  request.set_board(board);
  grpc::ClientContext context;
  v1::ScoreBoardResponse response;
  return v1::SolverService::Stub(channel).ScoreBoard(&context, request, &response).error_code();
}

// No search finishes the empty 5x5.
grpc::StatusCode PredictOpening(const Channel& channel) {
  v1::PredictWinnerRequest request;
  request.set_rows(5);
  request.set_columns(5);
  request.set_rules(v1::BOXES_RULES_CLASSIC);
  grpc::ClientContext context;
  v1::PredictWinnerResponse response;
  return v1::SolverService::Stub(channel).PredictWinner(&context, request, &response).error_code();
}

Health::ServingStatus CheckHealth(const Channel& channel) {
  grpc::ClientContext context;
  Health response;
  EXPECT_TRUE(grpc::health::v1::Health::Stub(channel).Check(&context, {}, &response).ok());
  return response.status();
}

// The bytes of the reflection service's reply to a request with one short string field.
std::string Reflect(const Channel& channel, int field, const std::string& value) {
  grpc::Slice bytes(
      std::string{static_cast<char>(field << 3 | 2), static_cast<char>(value.size())} + value);
  const grpc::ByteBuffer request(&bytes, 1);
  grpc::ByteBuffer reply;
  grpc::ClientContext context;
  auto done = std::make_shared<std::promise<void>>();
  grpc::GenericStub(channel).UnaryCall(
      &context, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", {}, &request,
      &reply, [done](const grpc::Status&) { done->set_value(); });
  done->get_future().wait();
  EXPECT_TRUE(reply.DumpToSingleSlice(&bytes).ok());
  return {bytes.begin(), bytes.end()};
}

TEST(Bot, SaysWhenItHadNoTime) {
  const ServerProcess server;
  v1::ChooseMoveRequest request;
  request.set_rows(7);
  request.set_columns(7);
  request.set_rules(v1::BOXES_RULES_CLASSIC);
  request.set_skill(99);
  request.mutable_time_limit();
  grpc::ClientContext context;
  v1::ChooseMoveResponse reply;
  ASSERT_TRUE(
      v1::SolverService::NewStub(Connect(server))->ChooseMove(&context, request, &reply).ok());
  EXPECT_TRUE(reply.cut_short());
}

TEST(ServerTest, HasHealthAndReflection) {
  const ServerProcess server;
  const Channel channel = Connect(server);
  EXPECT_EQ(CheckHealth(channel), Health::SERVING);
  constexpr int kListServices = 7;
  constexpr int kFileContainingSymbol = 4;
  EXPECT_THAT(Reflect(channel, kListServices, ""),
              AllOf(HasSubstr("pegbox.v1.SolverService"), HasSubstr("grpc.health.v1.Health")));
  EXPECT_THAT(Reflect(channel, kFileContainingSymbol, "pegbox.v1.SolverService"),
              HasSubstr("ScoreBoardRequest"));
  EXPECT_THAT(Reflect(channel, kFileContainingSymbol, "grpc.health.v1.Health"),
              HasSubstr("HealthCheckRequest"));
}

TEST(ServerTest, RefusesARequestOver4MiBAndCarriesOn) {
  const ServerProcess server;
  const Channel channel = Connect(server);
  EXPECT_EQ(Score(channel, std::string(5 << 20, '#')), grpc::RESOURCE_EXHAUSTED);
  v1::BatchScoreBoardsRequest batch;
  batch.mutable_boards()->Resize(600'000, 0);
  grpc::ClientContext context;
  v1::BatchScoreBoardsResponse scores;
  EXPECT_EQ(
      v1::SolverService::Stub(channel).BatchScoreBoards(&context, batch, &scores).error_code(),
      grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(Score(channel), grpc::OK);
}

TEST(ServerTest, SigtermDrainsAndExitsWithZero) {
  ServerProcess server({"--grace", "2s", "--metrics-listen", "127.0.0.1:0"});
  const Channel channel = Connect(server);
  std::future<grpc::StatusCode> endless = std::async(std::launch::async, PredictOpening, channel);
  Eventually([&] {
    return server.Scrape().find("pegbox_queue_bytes{class=\"long\"} 0") == std::string::npos;
  });
  server.Signal(SIGTERM);
  server.AwaitLog("stopping");
  EXPECT_EQ(CheckHealth(channel), Health::NOT_SERVING);
  EXPECT_EQ(Score(channel), grpc::OK);
  EXPECT_EQ(endless.get(), grpc::UNAVAILABLE);
  EXPECT_EQ(server.Wait().status, 0);
  EXPECT_EQ(Score(channel), grpc::UNAVAILABLE);
}

TEST(ServerTest, CountsCallsWithoutTheirText) {
  ServerProcess server({"--metrics-listen", "127.0.0.1:0"});
  const Channel channel = Connect(server);
  Score(channel);
  Score(channel);
  Score(channel, "secret");
  const std::string metrics = server.Scrape();
  for (const char* line : {R"(pegbox_calls_total{rpc="ScoreBoard",status="OK"} 2)",
                           R"(pegbox_calls_total{rpc="ScoreBoard",status="INVALID_ARGUMENT"} 1)",
                           R"(pegbox_call_duration_seconds_count{rpc="ScoreBoard"} 3)",
                           R"(pegbox_queue_depth{class="long"} 0)", "pegbox_cache_hits_total 2"}) {
    EXPECT_THAT(metrics, HasSubstr(line));
  }
  EXPECT_THAT(metrics, ContainsRegex("\nprocess_resident_memory_bytes [1-9]"));
  EXPECT_THAT(metrics, Not(HasSubstr("secret")));
}

TEST(ServerTest, EveryLineOfAJsonLogIsJson) {
  ServerProcess server({"--log-format", "json", "--log-level", "debug"});
  Score(Connect(server), "\"\\");
  Score(Connect(server), "\x1B[2J");
  server.Signal(SIGINT);
  std::istringstream log(server.Wait().err);
  std::string messages;
  for (std::string line; std::getline(log, line);) {
    google::protobuf::Struct entry;
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(line, &entry).ok()) << line;
    messages += entry.fields().at("message").string_value();
  }
  EXPECT_THAT(messages, AllOf(HasSubstr("ScoreBoard INVALID_ARGUMENT"), HasSubstr(R"(is "\"")"),
                              Not(HasSubstr("\x1B"))));
}

class TlsTest : public ::testing::Test {
 protected:
  // Trusts `authority`, and shows the certificate of `identity` if there is one.
  std::shared_ptr<grpc::ChannelCredentials> Client(const std::string& authority,
                                                   const std::string& identity = "") const {
    return grpc::SslCredentials({files.Contents(authority + ".pem"),
                                 files.Contents(identity + ".key"),
                                 files.Contents(identity + ".pem")});
  }

  const Certificates files;
  std::vector<std::string> flags = {"--tls-cert", files.Path("server.pem"), "--tls-key",
                                    files.Path("server.key")};
};

TEST_F(TlsTest, ServesOnlyClientsThatTrustIt) {
  const ServerProcess server(flags);
  EXPECT_EQ(Score(Connect(server)), grpc::UNAVAILABLE);
  EXPECT_EQ(Score(Connect(server, Client("other-ca"))), grpc::UNAVAILABLE);
  EXPECT_EQ(Score(Connect(server, Client("ca"), "wrong.example")), grpc::UNAVAILABLE);
  EXPECT_EQ(Score(Connect(server, Client("ca"))), grpc::OK);
}

TEST_F(TlsTest, AuthorityMakesAClientCertificateMandatory) {
  flags.insert(flags.end(), {"--tls-ca", files.Path("ca.pem")});
  const ServerProcess server(flags);
  EXPECT_EQ(Score(Connect(server, Client("ca"))), grpc::UNAVAILABLE);
  EXPECT_EQ(Score(Connect(server, Client("ca", "stranger"))), grpc::UNAVAILABLE);
  EXPECT_EQ(Score(Connect(server, Client("ca", "client"))), grpc::OK);
}

}  // namespace
}  // namespace pegbox::testing

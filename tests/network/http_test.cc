// The real server over HTTP: curl, TLS, crowds, the memory promise and stops.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <deque>

#include "tests/load/bursts.h"
#include "tests/load/usage.h"
#include "tests/support/certificates.h"
#include "tests/support/eventually.h"
#include "tests/support/http_client.h"

namespace pegbox::testing {
namespace {

using ::testing::HasSubstr;

// Two pegs in a row allow one jump.
const std::string kOneJump = R"({"board": "##./..../...../..../..."})";
const std::string kOneJumpsReply = R"({"score":1,"rules":"PEG_RULES_FREE_REMOVAL"})";

class HttpServerProcess : public ServerProcess {
 public:
  explicit HttpServerProcess(std::vector<std::string> flags = {})
      : ServerProcess(WithHttp(std::move(flags))) {}

  const int port = HttpPort();

 private:
  static std::vector<std::string> WithHttp(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--http-listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0"});
    return flags;
  }
};

Finished Curl(const std::string& scheme, int port, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"curl", "--silent", "--noproxy", "*", "--json", kOneJump,
                                   scheme + "://127.0.0.1:" + std::to_string(port) +
                                       "/pegbox.v1.SolverService/ScoreBoard"});
  return RunProgram({options});
}

TEST(Http, CurlsCallIsAnsweredAndCounted) {
  HttpServerProcess server;
  EXPECT_EQ(Curl("http", server.port).out, kOneJumpsReply);
  EXPECT_THAT(server.Scrape(),
              HasSubstr("pegbox_calls_total{rpc=\"ScoreBoard\",status=\"OK\"} 1\n"));
}

TEST(Http, TheTlsFlagsCoverItAndItsClientCertificate) {
  const Certificates files;
  const HttpServerProcess server({"--tls-cert", files.Path("server.pem"), "--tls-key",
                                  files.Path("server.key"), "--tls-ca", files.Path("ca.pem")});
  const auto as = [&](const std::string& who) {
    return Curl("https", server.port,
                {"--cacert", files.Path("ca.pem"), "--cert", files.Path(who + ".pem"), "--key",
                 files.Path(who + ".key")});
  };
  EXPECT_EQ(as("client").out, kOneJumpsReply);
  for (const Finished& refused :
       {as("stranger"), Curl("https", server.port, {"--cacert", files.Path("ca.pem")}),
        Curl("http", server.port)}) {
    EXPECT_NE(refused.status, 0);
    EXPECT_EQ(refused.out, "");
  }
}

TEST(Http, AnIntermediateAuthorityAdmitsTheSameClientsAsOverGrpc) {
  const Certificates files;
  const HttpServerProcess server({"--tls-cert", files.Path("server.pem"), "--tls-key",
                                  files.Path("server.key"), "--tls-ca", files.Path("middle.pem")});
  for (const std::string who : {"junior", "client", "stranger"}) {
    const std::string certificate = files.Path(who + ".pem");
    const std::string key = files.Path(who + ".key");
    const Finished http =
        Curl("https", server.port,
             {"--cacert", files.Path("ca.pem"), "--cert", certificate, "--key", key});
    const Finished grpc = RunProgram(
        {{ProgramPath("pegbox"), "health", "--server", server.address(), "--timeout", "5s",
          "--tls-ca", files.Path("ca.pem"), "--tls-cert", certificate, "--tls-key", key}});
    EXPECT_EQ(http.status == 0, who == "junior") << who;
    EXPECT_EQ(grpc.status == 0, who == "junior") << who;
  }
}

TEST(Http, SmallRequestsForMuchWorkStayWithinTheMemory) {
  const HttpServerProcess server({"--memory", "128MiB", "--threads", "2"});
  const load::BurstResult burst =
      load::Burst(server.port, load::MoveMarginsCall(/*gzipped=*/true), 100);
  EXPECT_GT(burst.answered, 0);
  EXPECT_EQ(burst.answered + burst.refused, 100);
#ifndef PEGBOX_SANITIZED
  EXPECT_LT(load::PeakResidentMiB(server.pid()), 128 + load::kSpareMiB);
#endif
}

TEST(Http, PageTakesAFreePortWhenItsOwnIsBusyButANamedPortDoesNot) {
  ServerProcess first({"--page"});
  ServerProcess second({"--page"});
  EXPECT_NE(first.HttpPort(), second.HttpPort());
  EXPECT_EQ(HttpClient(second.HttpPort()).Ask(HttpGet("/healthz")).status, 200);
  const Finished third =
      RunProgram({{ProgramPath("pegbox-server"), "--page", "--listen", "127.0.0.1:0",
                   "--http-listen", "127.0.0.1:" + std::to_string(second.HttpPort())}});
  EXPECT_EQ(third.status, 1);
  EXPECT_THAT(third.err, HasSubstr("Address already in use"));
}

TEST(Http, IdleAndSlowClientsKeepNobodyOutAndStayWithinTheMemory) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  const HttpServerProcess server({"--memory", "32MiB", "--threads", "2"});
  const std::string upload = HttpCallHead("ScoreBoard") + "Content-Length: 4000000\r\n\r\n";
  const std::vector<std::string> stalls = {"",
                                           "GET / HTTP/1.1\r\nCookie: " + std::string(15'000, 'a'),
                                           upload + "{", upload + std::string(1'000'000, ' ')};
  std::deque<HttpClient> crowd;
  while (crowd.size() < 2000) {
    crowd.emplace_back(server.port);
    crowd.back().Send(stalls[crowd.size() % stalls.size()]);
    if (crowd.size() % 100 != 0) continue;
    ASSERT_EQ(HttpClient(server.port).Ask(HttpCall("ScoreBoard", kOneJump)).body, kOneJumpsReply);
  }
  // A large request gets its room once the uploads have proved slow.
  const std::string large = HttpCall("ScoreBoard", kOneJump + std::string(2'000'000, ' '));
  Eventually([&] { return HttpClient(server.port).Ask(large).body == kOneJumpsReply; });
  EXPECT_EQ(crowd.front().Receive().status, 0);
#ifndef PEGBOX_SANITIZED
  EXPECT_LT(load::PeakResidentMiB(server.pid()), 32 + load::kSpareMiB);
#endif
}

TEST(Http, ClientsThatDoNotReadThePageShareOneCopyOfIt) {
  const HttpServerProcess server({"--memory", "32MiB", "--threads", "2"});
  std::deque<HttpClient> crowd;
  while (crowd.size() < 900)
    crowd.emplace_back(server.port, /*has_tiny_window=*/true).Send(HttpGet("/app.js"));
  EXPECT_EQ(HttpClient(server.port).Ask(HttpGet("/healthz")).status, 200);
#ifndef PEGBOX_SANITIZED
  EXPECT_LT(load::PeakResidentMiB(server.pid()), 32 + load::kSpareMiB);
#endif
}

TEST(Http, AStopWaitsForCallsInFlightAndThenEndsTheRest) {
  HttpServerProcess server({"--grace", "3s"});
  const std::string grid = R"("rows": 5, "columns": 5, "rules": "BOXES_RULES_CLASSIC")";
  HttpClient timed(server.port);
  HttpClient endless(server.port);
  timed.Send(HttpCall("ChooseMove", "{" + grid + R"(, "timeLimit": "1s"})"));
  endless.Send(HttpCall("PredictWinner", "{" + grid + "}"));
  // Connections go to the two threads in turn, so both calls have begun once these are answered.
  for (int i = 0; i < 32; ++i)
    ASSERT_EQ(HttpClient(server.port).Ask(HttpGet("/healthz")).status, 200);
  server.Signal(SIGTERM);
  server.AwaitLog("stopping");
  EXPECT_EQ(HttpClient(server.port).Ask(HttpGet("/healthz")).status, 503);
  EXPECT_EQ(timed.Receive().status, 200);
  EXPECT_THAT(endless.Receive().body, HasSubstr(R"("code":"unavailable")"));
  EXPECT_EQ(server.Wait().status, 0);
}

}  // namespace
}  // namespace pegbox::testing

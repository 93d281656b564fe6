// The command and the sample program against servers, real and scripted, all on loopback.
#include <fmt/core.h>
#include <grpcpp/grpcpp.h>
#include <netinet/in.h>
#include <unistd.h>

#include <atomic>

#include "pegbox/v1/solver_service.grpc.pb.h"
#include "tests/cli/command.h"
#include "tests/reference/contest_files.h"
#include "tests/support/certificates.h"

namespace pegbox::testing {
namespace {

class Connection : public CommandTest {
 protected:
  void Use(const std::string& address) { environment_ = {"PEGBOX_CLIENT_SERVER=" + address}; }
};

// A port that refuses connections, and that nothing else can take meanwhile.
class ClosedPort {
 public:
  ClosedPort() {
    sockaddr_in address = {};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    address_ = fmt::format("127.0.0.1:{}", ntohs(address.sin_port));
  }
  ~ClosedPort() { close(socket_); }

  const std::string& address() const { return address_; }

  // From now on it accepts connections and never answers, like a server that hangs.
  void Listen() const { EXPECT_EQ(listen(socket_, 16), 0); }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string address_;
};

// Fails its first calls with one status, and then scores every board 7.
class ScriptedServer : public v1::SolverService::Service {
 public:
  explicit ScriptedServer(int failures = 0, grpc::StatusCode code = grpc::StatusCode::UNAVAILABLE)
      : failures_(failures), code_(code) {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    server_ = builder.RegisterService(this).BuildAndStart();
  }

  std::string address() const { return fmt::format("127.0.0.1:{}", port_); }
  std::string AddressWithHost(const std::string& host) const {
    return fmt::format("{}:{}", host, port_);
  }
  int calls() const { return calls_; }

  grpc::Status BatchScoreBoards(grpc::ServerContext* /*context*/,
                                const v1::BatchScoreBoardsRequest* request,
                                v1::BatchScoreBoardsResponse* reply) override {
    if (++calls_ <= failures_) return {code_, "not now\x1b[2J"};
    reply->mutable_scores()->Resize(request->boards_size(), 7);
    return grpc::Status::OK;
  }

  grpc::Status GetServerInfo(grpc::ServerContext* /*context*/,
                             const v1::GetServerInfoRequest* /*request*/,
                             v1::GetServerInfoResponse* reply) override {
    reply->mutable_limits()->set_max_batch_masks(100'000);
    return grpc::Status::OK;
  }

  // Fails with how many whole hours are left until the call's deadline.
  grpc::Status WatchPosition(
      grpc::ServerContext* context, const v1::AnalyzePositionRequest* /*request*/,
      grpc::ServerWriter<v1::AnalyzePositionResponse>* /*replies*/) override {
    const auto left = context->deadline() - std::chrono::system_clock::now();
    return {grpc::INVALID_ARGUMENT, fmt::format("{} hours", left / std::chrono::hours(1))};
  }

 private:
  int failures_;
  grpc::StatusCode code_;
  std::atomic<int> calls_ = 0;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

TEST_F(Connection, NamesTheServersLimitWhenThatCameFirst) {
  ServerProcess server({"--max-solve-time", "50ms"});
  Use(server.address());
  EXPECT_THAT(Failure(1, "pegbox predict --size 5x5 --rules classic"),
              AllOf(HasSubstr("--max-solve-time"), Not(HasSubstr("--timeout"))));
}

TEST_F(Connection, ATimeLimitWinsOverTheDefaultTimeout) {
  const ScriptedServer server;
  Use(server.address());
  EXPECT_THAT(Failure(2, "pegbox analyze --rules classic --time-limit 8h"), HasSubstr(": 8 hours"));
  EXPECT_THAT(Failure(2, "pegbox analyze --rules classic --time-limit 8h --timeout 150m"),
              HasSubstr(": 2 hours"));
}

// Its first stream proves a win and breaks off, and its second knows nothing.
class BreakingServer : public v1::SolverService::Service {
 public:
  grpc::Status WatchPosition(grpc::ServerContext* /*context*/,
                             const v1::AnalyzePositionRequest* request,
                             grpc::ServerWriter<v1::AnalyzePositionResponse>* replies) override {
    const bool is_first = calls_++ == 0;
    last_limit = request->time_limit().seconds();
    v1::AnalyzePositionResponse reply;
    reply.mutable_outlook()->set_lowest_lead(is_first ? 1 : -9);
    reply.mutable_outlook()->set_highest_lead(is_first ? 9 : 1);
    replies->Write(reply);
    return is_first ? grpc::Status(grpc::UNAVAILABLE, "stopping") : grpc::Status::OK;
  }

  std::atomic<int64_t> last_limit = 0;

 private:
  std::atomic<int> calls_ = 0;
};

TEST_F(Connection, ABrokenAnalysisGoesOnWithTheTimeLeftAndKeepsItsBounds) {
  for (const char* const targets : {"127.0.0.1:{0}", "127.0.0.1:{0},localhost:{0}"}) {
    BreakingServer service;
    int port = 0;
    const auto server =
        grpc::ServerBuilder()
            .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
            .RegisterService(&service)
            .BuildAndStart();
    Use(fmt::format(fmt::runtime(targets), port));
    EXPECT_THAT(Output("pegbox analyze --rules classic --time-limit 100s"),
                HasSubstr("the first player wins, by at least 1 box"));
    EXPECT_LT(service.last_limit, 100) << targets;
  }
}

TEST_F(Connection, SaysWhatCutATimeLimitShort) {
  const ServerProcess server({"--max-solve-time", "200ms"});
  const std::string opening = " --size 5x5 --rules classic --server " + server.address();
  for (const std::string command : {"analyze", "export --sample 1 --undrawn 60"}) {
    EXPECT_THAT(
        Run(fmt::format("pegbox {}{} --time-limit 8h", command, opening)).err,
        StartsWith(
            "pegbox: the server's --max-solve-time cuts the time limit of 28800s to 0.2s\n"));
  }
  EXPECT_EQ(Run("pegbox analyze --time-limit 50ms" + opening).err, "");
  EXPECT_EQ(
      Run("pegbox --local analyze --size 5x5 --rules classic --time-limit 8h --timeout 200ms").err,
      "pegbox: --timeout cuts the time limit of 28800s to 0.2s\n");
}

TEST_F(Connection, EveryKindOfCallReachesARealServer) {
  const std::string weights = directory_.Write("w", "9 2 2 3 3 7 2 0 3 6 8 5 4 7 7 5 8 0 7");
  ServerProcess server({"--weight-set", "sample=" + weights});
  Use(server.address());
  EXPECT_EQ(Output("pegbox health"), "SERVING\n");
  EXPECT_THAT(Output("pegbox health --json"), HasSubstr("\"status\": \"SERVING\""));
  EXPECT_THAT(Output("pegbox info"),
              AllOf(HasSubstr("3x3-classic"), HasSubstr("sample (19 weights)")));
  EXPECT_THAT(Output("pegbox score '###/####/#####/####/###' --weight-set sample"),
              AllOf(HasSubstr("0 3 6 8 5"), EndsWith("The best score is 105.\n")));
  EXPECT_THAT(Failure(2, "pegbox score --vacant 1 --weight-set other"), HasSubstr("sample"));
  for (const std::string line :
       {"pegbox predict --rules classic --json", "pegbox export --sample 99 --undrawn 9"}) {
    EXPECT_EQ(Output(line), Output(line + " --local"));
  }
  EXPECT_THAT(Output("pegbox-sample " + server.address()),
              AllOf(HasSubstr("scores 105\n"), HasSubstr("ALTERNATING: WINNER_SECOND, 3 to 6\n"),
                    HasSubstr("CLASSIC: WINNER_FIRST, 8 to 1\n")));
}

TEST_F(Connection, AnUnreachableServerIsNamedAndLocalSuggested) {
  const ClosedPort port;
  // The option beats the variable that says --local.
  for (const char* command : {"info", "health"}) {
    EXPECT_THAT(
        Failure(1, fmt::format("pegbox {} --server {}", command, port.address())),
        AllOf(HasSubstr("cannot reach a server at " + port.address()), HasSubstr("--local")));
  }
}

TEST_F(Connection, ATimeoutDuringTheRetriesStillGivesTheirCause) {
  const ClosedPort port;
  Use(port.address());
  EXPECT_THAT(Failure(1, "pegbox info --timeout 400ms"), HasSubstr("Connection refused"));
}

TEST_F(Connection, LoopbackBypassesAProxy) {
  const ClosedPort proxy;
  const ServerProcess server;
  Use(server.address());
  EXPECT_EQ(
      Output(fmt::format("no_proxy= http_proxy=http://{0} https_proxy=http://{0} pegbox health",
                         proxy.address())),
      "SERVING\n");
}

TEST_F(Connection, UnavailableIsRetriedEvenForAFullBatch) {
  const ScriptedServer server(2);
  Use(server.address());
  EXPECT_EQ(Output("pegbox contest sternhalma", plain::RandomSternhalma(100'000, 1)).size(),
            200'000U);
  EXPECT_EQ(server.calls(), 3);
}

TEST_F(Connection, RetriesEndAndAreOnlyForUnavailable) {
  for (const auto& [code, calls] : {std::pair(grpc::StatusCode::UNAVAILABLE, 5),
                                    std::pair(grpc::StatusCode::RESOURCE_EXHAUSTED, 1)}) {
    const ScriptedServer server(100, code);
    Use(server.address());
    EXPECT_THAT(Failure(1, "pegbox contest sternhalma", plain::RandomSternhalma(1, 1)),
                AllOf(HasSubstr("not now\\x1b[2J"), Not(HasSubstr("cannot reach"))));
    EXPECT_EQ(server.calls(), calls);
  }
}

TEST_F(Connection, AServerWithoutTheCallIsCalledOlder) {
  const ScriptedServer server;
  Use(server.address());
  EXPECT_THAT(Failure(1, "pegbox predict 1-2 --rules classic"),
              HasSubstr("it may be older than this command"));
}

TEST_F(Connection, CallsAreSpreadOverEveryAddress) {
  const ScriptedServer one;
  const ScriptedServer other;
  Use(fmt::format("ipv4:{},{}", one.address(), other.address()));
  Output("pegbox export --all --shape hex19 --rules jumps-only > /dev/null");
  EXPECT_GT(one.calls(), 0);
  EXPECT_GT(other.calls(), 0);
}

const std::string kSixCalls = "pegbox export --all --shape hex19 --rules jumps-only > /dev/null";

TEST_F(Connection, AListOfServersSharesTheCalls) {
  const ScriptedServer one;
  const ScriptedServer other;
  // The second is 127.0.0.1 as an IPv6 address, which works on a machine without IPv6 too.
  Use(one.AddressWithHost("localhost") + ", " + other.AddressWithHost("[::ffff:127.0.0.1]"));
  Output("no_proxy='*' http_proxy= https_proxy= " + kSixCalls);
  EXPECT_GT(one.calls(), 0);
  EXPECT_GT(other.calls(), 0);
  EXPECT_EQ(one.calls() + other.calls(), 6);
}

TEST_F(Connection, AListOfServersGetsByWithOneThatWorks) {
  const ClosedPort closed;
  const ClosedPort hanging;
  hanging.Listen();
  const ScriptedServer unavailable(100);
  const ScriptedServer working(1);
  Use(fmt::format("{},{},{},{}", closed.address(), hanging.address(), unavailable.address(),
                  working.address()));
  Output(kSixCalls);
  EXPECT_EQ(working.calls(), 1 + 6);
}

TEST_F(Connection, AListOfServersFailsWhenAllDo) {
  const ClosedPort one;
  const ClosedPort other;
  Use(one.address() + ',' + other.address());
  EXPECT_THAT(Failure(1, "pegbox info"),
              AllOf(HasSubstr("cannot reach a server"), HasSubstr("Connection refused")));
}

TEST_F(Connection, TheSampleExplainsItself) {
  EXPECT_THAT(Output("pegbox-sample --help"), StartsWith("Usage: pegbox-sample [ADDRESS]"));
  EXPECT_THAT(Failure(2, "pegbox-sample --server localhost:1"), StartsWith("Usage: "));
}

class Tls : public Connection {
 protected:
  Tls() { Output("cp " + certificates_.Path("*") + " ."); }

  std::vector<std::string> ServerFlags() const {
    return {"--tls-cert", certificates_.Path("server.pem"), "--tls-key",
            certificates_.Path("server.key")};
  }

  void ExpectRefused(const std::string& flags, const std::string& cause = "") const {
    EXPECT_THAT(Failure(1, "pegbox health " + flags),
                AllOf(HasSubstr("cannot reach"), HasSubstr(cause)));
  }

  Certificates certificates_;
};

TEST_F(Tls, ChecksTheServer) {
  const ServerProcess server(ServerFlags());
  Use(server.address());
  EXPECT_EQ(Output("pegbox health --tls-ca ca.pem"), "SERVING\n");
  EXPECT_EQ(Output("PEGBOX_CLIENT_TLS_CA=ca.pem pegbox health --tls-server-name localhost"),
            "SERVING\n");
  ExpectRefused("", "in plain text");
  ExpectRefused("", "as a server that uses TLS does; add --tls");
  EXPECT_THAT(Failure(1, "pegbox info"), HasSubstr("add --tls"));
  ExpectRefused("--tls", "name its authority with --tls-ca");
  ExpectRefused("--tls-ca other-ca.pem", "certificate verify failed");
  ExpectRefused("--tls-ca ca.pem --tls-server-name other.test", "other.test");
  ExpectRefused("--tls-ca ca.pem --tls-server-name other.test", "--tls-server-name NAME");
}

TEST_F(Tls, ShowsTheClientsCertificate) {
  std::vector<std::string> flags = ServerFlags();
  flags.insert(flags.end(), {"--tls-ca", certificates_.Path("ca.pem")});
  const ServerProcess server(flags);
  Use(server.address());
  EXPECT_EQ(Output("pegbox health --tls-ca ca.pem --tls-cert client.pem --tls-key client.key"),
            "SERVING\n");
  ExpectRefused("--tls-ca ca.pem", "--tls-cert");
  ExpectRefused("--tls-ca ca.pem --tls-cert stranger.pem --tls-key stranger.key");
}

TEST_F(Tls, NeverFallsBackToPlainText) {
  const ServerProcess server;
  Use(server.address());
  for (const char* flags : {"--tls", "--tls-ca ca.pem", "--tls-server-name localhost",
                            "--tls-cert client.pem --tls-key client.key"}) {
    ExpectRefused(flags, "with TLS");
    ExpectRefused(flags, "not use TLS");
  }
  directory_.Write("empty.pem", "");
  EXPECT_THAT(Failure(2, "pegbox health --tls-ca empty.pem"), HasSubstr("not a PEM file"));
  EXPECT_THAT(Failure(2, "pegbox health --tls-ca ''"), HasSubstr("No such file"));
  EXPECT_THAT(Failure(2, "pegbox health --tls-key client.key"), HasSubstr("go together"));
}

}  // namespace
}  // namespace pegbox::testing

// What an operator relies on: --check, renewed certificates, SIGHUP, the log of calls, and
// completions.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <future>

#include "tests/cli/command.h"
#include "tests/support/certificates.h"
#include "tests/support/eventually.h"
#include "tests/support/http_client.h"

namespace pegbox::testing {
namespace {

using Operating = CommandTest;

TEST_F(Operating, CheckFindsWhatAStartWouldButServesNothing) {
  const ServerProcess running;
  directory_.Write("good",
                   fmt::format("listen = \"{}\"\nwarm = \"3x4-classic\"\n", running.address()));
  const Finished good = Run("pegbox-server --config good --check");
  EXPECT_EQ(good.status, 0);
  EXPECT_THAT(good.out, HasSubstr("valid"));
  EXPECT_EQ(good.err, "");
  for (const auto& [line, cause] : {std::pair("memroy = 1", "memroy"),
                                    {"memory = \"10MiB\"", "raise it"},
                                    {"warm = \"9x9-classic\"", "--warm"},
                                    {"weight-set = \"a=missing\"", "--weight-set"},
                                    {"tls-cert = \"good\"\ntls-key = \"good\"", "no certificate"},
                                    {"tables = \"missing\"", "missing"},
                                    {"cors-origin = \"example.com\"", "not an origin"},
                                    {"check = 1", "check"}}) {
    directory_.Write("bad", line);
    EXPECT_THAT(Failure(2, "pegbox-server --config bad --check"), HasSubstr(cause));
  }
  EXPECT_THAT(Failure(1, "pegbox-server --listen 0.0.0.0:1 --http-listen 127.0.0.1:1 --check"),
              HasSubstr("another flag has that port"));
}

TEST_F(Operating, OnlySlowAndFailedCallsAreLoggedAndNotWithoutBound) {
  ServerProcess server({"--http-listen", "127.0.0.1:0", "--slow-call", "1s"});
  HttpClient client(server.HttpPort());
  server.Signal(SIGHUP);
  ASSERT_EQ(client.Ask(HttpCall("GetServerInfo", "{}")).status, 200);
  client.Ask(
      HttpCall("ChooseMove", R"({"rows": 5, "columns": 5, "rules": 2, "timeLimit": "1.1s"})"));
  server.AwaitLog("info: ChooseMove OK in ");
  int failures = 0;
  const auto start = std::chrono::steady_clock::now();
  for (; failures < 300 || std::chrono::steady_clock::now() < start + std::chrono::seconds(1);
       ++failures) {
    ASSERT_EQ(client.Ask(HttpCall("ScoreBoard", "{}")).status, 400);
  }
  server.Signal(SIGTERM);
  const Finished finished = server.Wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("info: ScoreBoard INVALID_ARGUMENT in "),
                                  HasSubstr("more slow or failed calls were not logged"),
                                  Not(HasSubstr("GetServerInfo"))));
  EXPECT_LT(std::ranges::count(finished.err, '\n'), failures / 2);
}

class Renewal : public CommandTest {
 protected:
  // Whether a client that trusts only the authority of `set` gets an answer over gRPC, and over
  // HTTP.
  std::string Reaches(const Certificates& set) {
    const std::string key = set.Path("client.key");
    const int grpc =
        Run(fmt::format("pegbox health --server {} --tls-ca {} --tls-cert {} --tls-key {}",
                        server.address(), set.Path("ca.pem"), set.Path("client.pem"), key))
            .status;
    const int http =
        Run(fmt::format("curl -sf --noproxy '*' --cacert {} --cert {} --key {} "
                        "https://127.0.0.1:{}/healthz",
                        set.Path("ca.pem"), set.Path("client.pem"), key, server.HttpPort()))
            .status;
    return fmt::format("{} {}", grpc == 0, http == 0);
  }

  std::vector<std::string> Install(const Certificates& set) const {
    return {"--tls-cert",       directory_.Write("server.pem", set.Contents("server.pem")),
            "--tls-key",        directory_.Write("server.key", set.Contents("server.key")),
            "--tls-ca",         directory_.Write("ca.pem", set.Contents("ca.pem")),
            "--http-listen",    "127.0.0.1:0",
            "--metrics-listen", "127.0.0.1:0"};
  }

  const Certificates old_files;
  const Certificates new_files;
  ServerProcess server{Install(old_files)};
};

TEST_F(Renewal, NewFilesServeBothTransportsAndNoCallFails) {
  EXPECT_EQ(Reaches(old_files), "true true");
  EXPECT_EQ(Reaches(new_files), "false false");
  auto in_flight = std::async(std::launch::async, [&] {
    return Run(
        fmt::format("pegbox analyze --size 5x5 --rules classic --time-limit 3s --server {} "
                    "--tls-ca {} --tls-cert {} --tls-key {}",
                    server.address(), old_files.Path("ca.pem"), old_files.Path("client.pem"),
                    old_files.Path("client.key")));
  });
  Eventually(
      [&] { return server.Scrape().find("busy_workers{class=\"long\"} 0") == std::string::npos; });
  Install(new_files);
  server.AwaitLog("renewed the TLS files");
  EXPECT_EQ(Reaches(new_files), "true true");
  EXPECT_EQ(Reaches(old_files), "false false");
  EXPECT_EQ(in_flight.get().status, 0);
}

TEST_F(Renewal, BadFilesAreLoggedAndTheOldOnesStay) {
  const std::string chain = old_files.Contents("server.pem") + old_files.Contents("ca.pem");
  // It ends at once, and the cases before it take over a second.
  const std::string expired = Output(
      "openssl req -new -key server.key -subj /CN=server | openssl x509 -req -key server.key -days "
      "0");
  for (const auto& [pem, cause] : {std::pair(new_files.Contents("server.pem"), "is not the key of"),
                                   {chain.substr(0, chain.size() - 100), "damaged or cut short"},
                                   {expired, "the certificate expired"}}) {
    directory_.Write("server.pem", pem);
    server.AwaitLog(cause);
    EXPECT_EQ(Reaches(old_files), "true true");
  }
  EXPECT_THAT(server.Scrape(), HasSubstr("\npegbox_tls_renewal_refused 1\n"));
  Install(new_files);
  server.AwaitLog("renewed the TLS files");
  EXPECT_THAT(server.Scrape(), HasSubstr("\npegbox_tls_renewal_refused 0\n"));
}

TEST_F(Operating, BashCompletesCommandsOptionsAndChoices) {
  const auto complete = [&](const std::string& words) {
    return Output(fmt::format(
        R"(set +e +o pipefail; source {}; COMP_WORDS=({}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
                                 _pegbox "${{COMP_WORDS[0]}}" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
                                 echo "${{COMPREPLY[*]}}")",
        PEGBOX_BASH_COMPLETION, words));
  };
  EXPECT_EQ(complete("pegbox --local ex"), "export\n");
  EXPECT_EQ(complete("pegbox export --sh"), "--shape --shape-file --shard\n");
  EXPECT_EQ(complete("pegbox export --format ''"), "csv jsonl\n");
  EXPECT_EQ(complete("pegbox export --output ''"), "\n");
  EXPECT_EQ(complete("pegbox contest ''"), "sternhalma hdu4753\n");
  EXPECT_EQ(complete("pegbox-server --http-"), "--http-listen --http-host\n");
  EXPECT_EQ(complete("pegbox-table ver"), "verify\n");
}

}  // namespace
}  // namespace pegbox::testing

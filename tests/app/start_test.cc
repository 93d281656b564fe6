// How the real pegbox-server takes its flags, and how it refuses to start.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/certificates.h"
#include "tests/support/process.h"

namespace pegbox::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

Finished RunServer(std::vector<std::string> flags, std::vector<std::string> environment = {}) {
  flags.insert(flags.begin(), {ProgramPath("pegbox-server"), "--listen", "127.0.0.1:0"});
  return RunProgram({.arguments = flags, .environment = std::move(environment)});
}

// What a server says when it stops for bad input.
std::string Refusal(const std::vector<std::string>& flags) {
  const Finished server = RunServer(flags);
  EXPECT_EQ(server.status, 2) << server.err;
  EXPECT_THAT(server.err, Not(HasSubstr("serving on")));
  return server.err;
}

// The whole log of a server that starts and is then stopped.
std::string LogOf(const std::vector<std::string>& flags,
                  const std::vector<std::string>& environment = {}) {
  ServerProcess server(flags, environment);
  server.Signal(SIGTERM);
  const Finished finished = server.Wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "");
  return finished.err;
}

TEST(StartTest, LogsEachWarmTableAndTheInstructionSet) {
  const TempDirectory files;
  const std::string weights = files.Write(
      "weights.txt", "\xEF\xBB\xBFMy weights\r\n9 2 2\r\n3 3 7 2\r\n0 3 6 8 5\r\n4 7 7 5\r\n8 0 7");
  const std::string log = LogOf({"--weight-set", "mine=" + weights, "--warm", "2x3-classic"});
  EXPECT_THAT(log, ContainsRegex("instruction set [A-Z]"));
  for (const std::string table : {"3x3-alternating", "3x3-classic", "hex19-free-removal",
                                  "hex19-free-removal:mine", "2x3-classic"}) {
    EXPECT_THAT(log, ContainsRegex("warmed " + table + " in [0-9.]+ m?s: [0-9.]+ .*serving on"));
  }
}

TEST(StartTest, FlagBeatsVariableWhichBeatsConfigFile) {
  const TempDirectory files;
  const std::string config = files.Write(
      "pegbox.toml",
      "\xEF\xBB\xBF# A comment\r\nthreads = 3\r\nmemory = \"64MiB\"\r\ngrace = \"7s\"\r\n"
      "warm = [\"1x2-classic\", \"2x2-classic\"]\r\n");
  EXPECT_THAT(LogOf({"--threads", "5"},
                    {"PEGBOX_CONFIG=" + config, "PEGBOX_THREADS=4", "PEGBOX_MEMORY=96MiB"}),
              AllOf(HasSubstr("threads 5, memory 96.0 MiB"), HasSubstr("calls in flight have 7 s"),
                    HasSubstr("warmed 1x2-classic"), HasSubstr("warmed 2x2-classic")));
}

TEST(StartTest, RepeatedFlagTakesEveryValue) {
  const auto both = AllOf(HasSubstr("warmed 1x2-classic"), HasSubstr("warmed 1x3-classic"));
  EXPECT_THAT(LogOf({"--warm", "1x2-classic", "--warm", "1x3-classic"}), both);
  EXPECT_THAT(LogOf({}, {"PEGBOX_WARM=1x2-classic,1x3-classic"}), both);
  const TempDirectory files;
  const std::string lines = R"(warm = ["1x2-classic", "1x3-classic"])";
  EXPECT_THAT(LogOf({"--config", files.Write("pegbox.toml", lines)}), both);
}

TEST(StartTest, PrintsHelpAndVersion) {
  const Finished help = RunServer({"--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, AllOf(HasSubstr("PEGBOX_MAX_SOLVE_TIME"), HasSubstr("Examples:")));
  EXPECT_THAT(RunServer({"--version"}).out, ContainsRegex("^pegbox-server [0-9]"));
}

TEST(StartTest, BadFlagsAreNamed) {
  EXPECT_THAT(Refusal({"--frobnicate"}), HasSubstr("--frobnicate"));
  EXPECT_THAT(Refusal({"--threads", "0"}), HasSubstr("--threads"));
  EXPECT_THAT(Refusal({"--memory", "lots"}), HasSubstr("--memory: \"lots\" is not a size"));
  EXPECT_THAT(Refusal({"--max-solve-time", "0"}), HasSubstr("--max-solve-time: must be"));
  EXPECT_THAT(Refusal({"--log-level", "loud"}), HasSubstr("--log-level"));
  for (const char* address : {"50051", ":50051", "localhost", "localhost:65536", "::1:50051"}) {
    EXPECT_THAT(Refusal({"--listen", address}), HasSubstr("is not HOST:PORT")) << address;
  }
  EXPECT_THAT(RunServer({}, {"PEGBOX_GRACE=soon"}).err, HasSubstr("--grace: \"soon\""));
  EXPECT_THAT(RunServer({}, {"PEGBOX_THREADS=0"}).err, HasSubstr("--threads"));
  EXPECT_THAT(Refusal({"--memory", "64MiB", "--warm", "3x4-classic"}),
              AllOf(HasSubstr("--memory is 64.0 MiB; raise it"), HasSubstr("MiB for 3x4-classic")));
}

TEST(StartTest, BadFilesAreNamed) {
  const TempDirectory files;
  const std::string good = files.Write("good.txt", "1 2 3");
  const std::string bad = files.Write("bad.txt", "1 2 3\n4 five 6\n");
  EXPECT_THAT(Refusal({"--weight-set", "a=" + bad}), AllOf(HasSubstr(bad), HasSubstr("line 2")));
  EXPECT_THAT(Refusal({"--weight-set", "a=" + files.PathOf("none")}), HasSubstr("No such file"));
  EXPECT_THAT(Refusal({"--weight-set", good}), HasSubstr("is not NAME=FILE"));
  EXPECT_THAT(Refusal({"--weight-set", "a=" + good, "--weight-set", "a=" + good}),
              HasSubstr("given twice"));
  EXPECT_THAT(Refusal({"--config", files.Write("typo.toml", R"(memroy = "1GiB")")}),
              AllOf(HasSubstr("typo.toml"), HasSubstr("memroy")));
  EXPECT_THAT(Refusal({"--config", files.Write("comma.toml", R"(memory = "1,5GiB")")}),
              HasSubstr("is not a size"));
  EXPECT_THAT(Refusal({"--config", files.Write("bare.toml", "memory = 1GiB")}),
              HasSubstr("text needs quotes"));
}

TEST(StartTest, PortInUseIsNamed) {
  const ServerProcess first;
  for (const char* flag : {"--listen", "--metrics-listen"}) {
    const Finished second = RunServer({flag, first.address()});
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.err, HasSubstr(first.address() + "\": Address already in use"));
  }
}

// Some machines have no IPv6 loopback.
TEST(StartTest, MetricsOnIpv6AreServedOrTheCauseIsNamed) {
  Process server({.arguments = {ProgramPath("pegbox-server"), "--listen", "127.0.0.1:0",
                                "--metrics-listen", "[::1]:0"}});
  try {
    EXPECT_THAT(server.AwaitLog("metrics on "), ContainsRegex("^\\[::1\\]:[1-9][0-9]*/metrics"));
  } catch (const std::runtime_error&) {
    const Finished refused = server.Wait();
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, ContainsRegex("\"\\[::1\\]:0\": .*(IPv6|assign|Address family)"));
  }
}

TEST(StartTest, HelpThatCannotBeWrittenIsAnError) {
  const Finished help = RunProgram(
      {{"sh", "-c", R"(ulimit -f 0 && exec "$0" --help)", ProgramPath("pegbox-server")}});
  EXPECT_EQ(help.status, 1);
  EXPECT_THAT(help.err, HasSubstr("cannot write to standard output: File too large"));
}

TEST(StartTest, IncompleteTlsNeverFallsBackToPlainText) {
  const Certificates files;
  const std::string cert = files.Path("server.pem");
  const std::string key = files.Path("server.key");
  for (const char* flag : {"--tls-cert", "--tls-key", "--tls-ca"}) {
    EXPECT_THAT(Refusal({flag, cert}), HasSubstr("TLS needs both"));
  }
  EXPECT_THAT(Refusal({"--tls-cert", "", "--tls-key", ""}), HasSubstr("--tls-cert"));
  EXPECT_THAT(Refusal({"--tls-cert", key, "--tls-key", cert}), HasSubstr("no certificate"));
  EXPECT_THAT(Refusal({"--tls-cert", cert, "--tls-key", files.Path("client.key")}),
              HasSubstr("not the key of the certificate"));
  for (const char* authority : {"/dev/null", ""}) {
    EXPECT_THAT(Refusal({"--tls-cert", cert, "--tls-key", key, "--tls-ca", authority}),
                HasSubstr("--tls-ca"));
  }
}

}  // namespace
}  // namespace pegbox::testing

// Long analyses, --proofs, and the options that size --local.
#include <fmt/core.h>

#include <csignal>

#include "tests/cli/command.h"

namespace pegbox::testing {
namespace {

using DeepAnalysis = CommandTest;

constexpr char kEndlessAnalysis[] =
    "exec pegbox analyze --size 5x5 --rules classic --time-limit 50s";
// A draw: see known_values_test.cc. With this memory it takes a search.
constexpr char kOn3x4[] = " --memory 64MiB --size 3x4 --rules classic";

TEST_F(DeepAnalysis, LogsItsProgressAndPrintsWhatItHasOnCtrlC) {
  Process process(Shell(kEndlessAnalysis));
  EXPECT_THAT(process.AwaitLog("Nodes"), HasSubstr("Estimate"));
  EXPECT_THAT(process.AwaitLog(" 0:00:"),
              ::testing::ContainsRegex("[0-9]M +-[0-9]+[.][.][+][0-9]+  ~.*% +[0-9]+-[0-9]+"));
  process.Signal(SIGINT);
  const Finished run = process.Wait();
  EXPECT_EQ(run.status, 128 + SIGINT);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("Who wins is not proven"), HasSubstr("The best move found is")));
}

TEST_F(DeepAnalysis, PrintsWhatItHasWhenItsServerStops) {
  ServerProcess server({"--grace", "0s"});
  Process process(Shell(fmt::format("{} --server {}", kEndlessAnalysis, server.address())));
  process.AwaitLog("Nodes");
  server.Signal(SIGTERM);
  const Finished run = process.Wait();
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("The best move found is"));
  EXPECT_EQ(server.Wait().status, 0);
}

TEST_F(DeepAnalysis, ProofsServeOtherCommandsAndMirrorImages) {
  const std::string analyze =
      "pegbox analyze --json --memory 64MiB --rules classic --proofs p --time-limit ";
  EXPECT_THAT(Output(fmt::format("pegbox predict --proofs p {}", kOn3x4)), HasSubstr("6 to 6"));
  EXPECT_THAT(Output(analyze + "1ms --size 4x3"),
              AllOf(HasSubstr(R"("lowestLead": 0,)"), HasSubstr(R"("highestLead": 0,)")));
  EXPECT_EQ(Output("ls"), "p\n");
}

TEST_F(DeepAnalysis, ProofFileThatCannotBeUsedIsAClearError) {
  directory_.Write("game", "1-2 5-6\n");
  EXPECT_THAT(Failure(2, "pegbox --proofs game predict --rules classic"),
              HasSubstr("the proof file \"game\": it is not an SQLite file"));
  EXPECT_THAT(Failure(2, "pegbox-server --check --proofs game"),
              HasSubstr("it is not an SQLite file"));
  EXPECT_THAT(Failure(2, "pegbox --proofs game predict --rules classic --svg game"),
              HasSubstr("would replace"));
  EXPECT_THAT(Failure(2, "pegbox --server localhost:1 --proofs p info"),
              HasSubstr("--proofs needs --local"));
  // A limit on the size of files stands in for a full disk.
  Output("pegbox --proofs p info");
  const Finished run = Run(fmt::format("ulimit -f 4; pegbox predict --proofs p {}", kOn3x4));
  EXPECT_NE(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("the proof file \"p\": disk I/O error"));
}

TEST_F(DeepAnalysis, LocalTakesItsMemoryAndThreads) {
  EXPECT_THAT(Output("pegbox --memory 3GiB --threads 5 --json info"),
              AllOf(HasSubstr(R"("memoryBytes": "3221225472")"), HasSubstr(R"("threads": 5)")));
  EXPECT_THAT(Failure(2, "pegbox --memory lots info"), HasSubstr("--memory: "));
}

TEST_F(DeepAnalysis, OwnNetworkIsServedAndRated) {
  const std::string estimate =
      " export --sample 1 --undrawn 80 --size 6x6 --rules classic --estimates --visits 0";
  Output("mkdir own empty; cp " PEGBOX_EXAMPLES
         "/../tests/boxes/data/tiny.weights own/classic.weights");
  const std::string own = Output("pegbox --networks own" + estimate);
  EXPECT_NE(own, Output("pegbox" + estimate));
  const ServerProcess server({"--networks", directory_.PathOf("own")});
  EXPECT_EQ(Output("pegbox --server " + server.address() + estimate), own);
  EXPECT_THAT(Output("pegbox match networks=own,skill=90 skill=90 --games 2 --review-time 0"),
              HasSubstr("Elo of player 1"));
  EXPECT_THAT(Failure(2, "pegbox --networks empty info"),
              HasSubstr("is not a folder with classic.weights"));
  EXPECT_THAT(Failure(2, "echo x > own/alternating.weights; pegbox match networks=own greedy"),
              HasSubstr("it is not a file of pegbox's weights"));
}

}  // namespace
}  // namespace pegbox::testing

// The real pegbox-table, and the other programs with its files and with the shipped books and
// networks.
#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "tests/cli/command.h"

namespace pegbox::testing {
namespace {

using TablesTest = CommandTest;

TEST_F(TablesTest, BuildsAndVerifiesAFileThatBothProgramsUse) {
  const Finished build = Run("mkdir t; pegbox-table build 2x4-classic --drawn 6 --output t/mine");
  EXPECT_EQ(build.status, 0);
  // The first player wins the empty 2x4 by 2, as computed apart from this project.
  EXPECT_THAT(build.out, AllOf(HasSubstr("up to 6 edges drawn"), HasSubstr("leads by 2")));
  EXPECT_THAT(build.err, AllOf(HasSubstr("solving level 11 of 11\n"), Not(HasSubstr("\r"))));
  EXPECT_EQ(Output("ls t"), "mine\n");
  EXPECT_THAT(Output("pegbox-table verify t/mine"), HasSubstr("Every block is sound"));

  const auto lists_it = HasSubstr("mine (2x4-classic up to 6 edges drawn");
  EXPECT_THAT(Output("pegbox --tables t info"), AllOf(lists_it, HasSubstr("4x4-classic.table")));
  EXPECT_THAT(Output("PEGBOX_CLIENT_TABLES=t pegbox info --no-books"),
              AllOf(lists_it, Not(HasSubstr("4x4"))));

  const std::string config =
      directory_.Write("config", "no-books = true\ntables = '" + directory_.PathOf("t") + "'");
  const ServerProcess server({"--config", config});
  const std::string ask = "pegbox --server " + server.address();
  EXPECT_THAT(Output(ask + " info"), AllOf(lists_it, Not(HasSubstr("4x4"))));
  EXPECT_THAT(Failure(2, ask + " --tables t info"), HasSubstr("--tables needs --local"));

  // The server outlives the loss of a file, and names it.
  const std::string predict = ask + " predict --size 4x2 --rules classic --json";
  EXPECT_THAT(Output(predict), HasSubstr("WINNER_FIRST"));
  EXPECT_THAT(Failure(1, "truncate -s 0 t/mine; " + predict), HasSubstr("\"mine\" is damaged"));
  EXPECT_THAT(Output(ask + " health"), HasSubstr("SERVING"));
}

TEST_F(TablesTest, BooksAnswerWithoutBeingAskedFor) {
  // Published: the empty 4x4 is a draw. A search would pass this server's limit.
  const ServerProcess server({"--max-solve-time", "5s"}, {"PEGBOX_NO_BOOKS=false"});
  for (const std::string& where : {"--server " + server.address(), std::string("--timeout 5s")}) {
    EXPECT_THAT(Output("pegbox predict --size 4x4 --rules classic --json " + where),
                HasSubstr("WINNER_DRAW"));
  }
  const ServerProcess bare({}, {"PEGBOX_NO_BOOKS=1"});
  EXPECT_THAT(Output("pegbox info --server " + bare.address()), HasSubstr("Table files      none"));
}

TEST_F(TablesTest, NetworksEstimateWithoutBeingAskedFor) {
  const ServerProcess server;
  for (const std::string& where : {"--server " + server.address(), std::string("--local")}) {
    for (const std::string rules : {"classic", "alternating"}) {
      EXPECT_THAT(
          Output(fmt::format("pegbox analyze --size 6x6 --time-limit 20ms --json --rules {} {}",
                             rules, where)),
          AllOf(HasSubstr("estimatedLead"), HasSubstr("firstWinChance"),
                Not(HasSubstr("\"proven\":true"))));
    }
  }
}

TEST_F(TablesTest, NetworksThatAreMissingOrDamagedAreNoticed) {
  Output("mkdir bin; cp $0/pegbox $0/pegbox-server bin");
  const std::string analyze =
      "bin/pegbox analyze --size 6x6 --rules classic --time-limit 20ms --json";
  EXPECT_THAT(Output(analyze), AllOf(HasSubstr("lowestLead"), Not(HasSubstr("estimatedLead"))));
  Output("mkdir -p share/pegbox; cp -rL $0/../share/pegbox/networks share/pegbox");
  Output("printf XXXX | dd of=share/pegbox/networks/classic.weights bs=1 seek=5000 conv=notrunc");
  for (const std::string& line : {analyze, std::string("bin/pegbox-server --listen 127.0.0.1:0")}) {
    EXPECT_THAT(Failure(1, line), HasSubstr("classic.weights\": it is damaged"));
  }
}

TEST_F(TablesTest, DamagedFileIsRefusedByName) {
  Output("mkdir t; pegbox-table build 2x4-classic -o t/mine");
  Output("printf XXXX | dd of=t/mine bs=1 seek=5000 conv=notrunc");
  EXPECT_THAT(Failure(2, "pegbox-table verify t/mine"), HasSubstr("\"t/mine\": it is damaged"));
  Output("truncate -s -1 t/mine");
  for (const std::string line : {"pegbox-table verify t/mine", "pegbox --tables t info",
                                 "pegbox-server --listen 127.0.0.1:0 --tables t"}) {
    EXPECT_THAT(Failure(2, line), HasSubstr("\"t/mine\": it is cut short"));
  }
}

TEST_F(TablesTest, BuildThatIsKilledGoesOnToTheSameFile) {
  const std::string build = "pegbox-table build 2x5-classic --threads 1 --save-every 0 -o ";
  // A limit on the size of files stops the first run at a known point, as a full disk would. The
  // second is killed wherever it happens to be.
  EXPECT_THAT(Failure(1, "ulimit -f 1000; " + build + "resumed"), HasSubstr("File too large"));
  Process killed(Shell("exec " + build + "resumed"));
  killed.AwaitLog("Resuming after level");
  killed.Signal(SIGKILL);
  killed.Wait();
  Output(build + "resumed; pegbox-table build 2x5-classic -o straight; cmp resumed straight");
  EXPECT_EQ(Output("ls"), "resumed\nstraight\n");
}

TEST_F(TablesTest, LeavesALinkAsItIs) {
  EXPECT_THAT(Failure(2, "ln -s far link; pegbox-table build 2x2-classic -o link"),
              HasSubstr("symbolic link"));
  EXPECT_THAT(Failure(2, "pegbox-table build 2x2-classic -o -"), HasSubstr("standard output"));
  EXPECT_EQ(Output("ls; readlink link"), "link\nfar\n");
}

TEST_F(TablesTest, DrawsABarOnATerminal) {
  EXPECT_THAT(OnTerminal("pegbox-table build 2x4-classic -o mine"), HasSubstr("\r[####"));
}

TEST_F(TablesTest, RefusesAtOnceWhatCannotBeBuilt) {
  const auto refusal = [&](int status, const std::string& arguments) {
    return Failure(status, "pegbox-table " + arguments);
  };
  EXPECT_THAT(refusal(2, ""), HasSubstr("build or verify"));
  EXPECT_THAT(refusal(2, "build 3x3-classic"), HasSubstr("--output is required"));
  EXPECT_THAT(refusal(2, "build hex19-jumps-only -o f"), HasSubstr("such as 4x4-classic"));
  EXPECT_THAT(refusal(2, "build 5x5-classic --drawn 2 -o f"), HasSubstr("no machine"));
  EXPECT_THAT(refusal(2, "build 3x3-classic --drawn 25 -o f"), HasSubstr("from 0 to 24"));
  EXPECT_THAT(refusal(2, "build 3x3-classic --drawn 2 --also 3 -o f"), HasSubstr("such as 3+8"));
  EXPECT_THAT(refusal(2, "build 3x3-classic -o ."), HasSubstr("regular file"));
  EXPECT_THAT(refusal(2, "build 3x3-classic -o missing/f"), HasSubstr("No such file"));
  EXPECT_THAT(refusal(1, "build 4x4-classic --memory 8GiB -o f"), HasSubstr("GiB of memory"));
  EXPECT_EQ(Output("ls"), "");
}

}  // namespace
}  // namespace pegbox::testing

// `pegbox match`.
#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/cli/command.h"
#include "tests/support/eventually.h"

namespace pegbox::testing {
namespace {

using nlohmann::json;

// Leaves two descendants, one in a session of its own, and adds its own id and theirs to "ids".
constexpr char kLeaveChildren[] =
    "sleep 600 & echo $$ $! >> ids; setsid sleep 600 & echo $! >> ids\n";

class Match : public CommandTest {
 protected:
  json Result(const std::string& arguments) const {
    return json::parse(Output("pegbox --json match " + arguments));
  }

  // Those of the processes in "ids" that still exist.
  std::string Survivors() const {
    return Output("ids=$(cat ids); for id in $ids; do [[ ! -e /proc/$id ]] || echo $id; done");
  }
};

TEST_F(Match, AlternatesColoursAndGivesWilsonsInterval) {
  // On 1x1 the second player always wins, so one player wins 10 of 21. The interval is the two
  // roots of (10/21 - p)^2 = 1.96^2 p (1 - p) / 21, which is Wilson's definition.
  EXPECT_THAT(
      Output("pegbox match greedy strength=1 --size 1x1 --games 21 --seed 5"),
      AllOf(
          StartsWith("Dots and Boxes 1x1, classic rules: 21 games, seed 5\n\n"
                     "Player 1: greedy\n"
                     "  Won 10, drew 0, lost 11\n"
                     "  Points: 47.6% (95% interval 28.3% to 67.6%)\n"
                     "  Boxes lost a move: 0.000, over the 42 of its 42 moves that were proven\n"),
          HasSubstr("Player 2: strength=1\n  Won 11, drew 0, lost 10\n"),
          // 400 log10(p / (1 - p)), at those three shares.
          HasSubstr("Elo of player 1 against player 2: -17 (95% interval -161 to +128)\n")));
  // Best play draws on 1x2, and a draw counts half.
  const json drawn = Result("pegbox pegbox --size 1x2 --games 2 --time-limit 30s")["players"][0];
  EXPECT_EQ(drawn["draws"], 2);
  EXPECT_EQ(drawn["share"], 0.5);
}

TEST_F(Match, PlaysTheSameGamesSideBySide) {
  const std::string match = "greedy skill=30 --games 9 --seed 3 --review-time 0 --jobs ";
  EXPECT_EQ(Result(match + "3")["games"], Result(match + "1")["games"]);
  // Neither copy of the program gets ready before the other has started.
  directory_.Write("bot",
                   "echo >> started; until [ $(wc -l < started) = 2 ]; do sleep 0.01; done\n"
                   "exec python3 " PEGBOX_EXAMPLES "/python/bot.py");
  EXPECT_EQ(Result("'run=sh bot' greedy --games 4 --review-time 0 --jobs 2")["complete"], true);
}

TEST_F(Match, PlaysNoMoreGamesAtOnceThanItsMemoryAllows) {
  const std::string match =
      "pegbox match skill=9 greedy --games 9 --size 1x1 --threads 32 --memory 64MiB";
  EXPECT_THAT(Output(match), HasSubstr("9 games"));
  EXPECT_THAT(Failure(2, match + " --jobs 9"), HasSubstr("raise --memory or lower --jobs"));
}

TEST_F(Match, KeepsItsBotsFromTheProofFile) {
  EXPECT_EQ(Output("pegbox --proofs p match pegbox pegbox --size 1x1 --games 1 --review-time 0 > "
                   "/dev/null; ls"),
            "");
}

TEST_F(Match, GivesOnlyABoundOnTheEloOfAPlayerWhoLostEveryGame) {
  EXPECT_THAT(Output("pegbox match greedy greedy --size 1x1 --games 1"),
              HasSubstr("player 2: under +234 (95% interval)\n"));
  EXPECT_TRUE(Result("greedy greedy --size 1x1 --games 1")["players"][0]["elo"].is_null());
}

TEST_F(Match, HasGamesThatTheSeedSettlesAndPairsThatShareAnOpening) {
  const std::string match = "greedy strength=2 --games 4 --opening 3 --review-time 0 --seed ";
  const json result = Result(match + "1");
  EXPECT_EQ(result["games"], Result(match + "1")["games"]);
  EXPECT_NE(result["games"], Result(match + "2")["games"]);
  const auto opening = [&](int game) {
    std::vector<std::string> moves = Split(result["games"][game]["moves"], ' ');
    moves.resize(3);
    return moves;
  };
  EXPECT_EQ(opening(0), opening(1));
  EXPECT_NE(opening(1), opening(2));
  EXPECT_EQ(result["players"][0]["reviewedMoves"], 0);
  EXPECT_EQ(Result("strength=1 strength=1 --games 6 --review-time 0 --seed 1")["repeatedGames"], 0);
}

TEST_F(Match, RatesTheExampleBotAndSavesGamesThatReviewReads) {
  const ServerProcess server;
  directory_.Write("bot", "exec python3 '" PEGBOX_EXAMPLES "/python/bot.py'");
  const std::string match = fmt::format(
      "'run=sh bot' server={},time=20s --size 2x3 --rules alternating --games 2 --seed 1 "
      "--review-time 20s --grace 60s --save-dir games",
      server.address());
  const json players = Result(match)["players"];
  EXPECT_EQ(players[0]["forfeits"], 0);
  EXPECT_EQ(players[0]["reviewedMoves"], 17);
  EXPECT_EQ(players[1]["boxesLost"], 0);
  int lost = 0;
  for (const char* game : {"games/game-001.txt", "games/game-002.txt"}) {
    const json review = json::parse(Output(fmt::format("pegbox --json review {}", game)));
    EXPECT_EQ(review["rules"], "BOXES_RULES_ALTERNATING");
    for (const json& move : review["moves"]) lost += move["boxesLost"].get<int>();
  }
  EXPECT_EQ(players[0]["boxesLost"], lost);
  EXPECT_THAT(Failure(2, "pegbox match " + match), HasSubstr("games already holds such files"));
}

TEST_F(Match, GivesAProgramsFaultAsTheReasonForItsLoss) {
  const std::pair<std::string, std::string> faults[] = {
      {"exit 3", "it exited with status 3"},
      {"echo 1-9; cat > /dev/null", "it answered \"1-9\": "},
      {"while echo 1-2 && read x; do :; done", "already drawn"},
      {"printf '\\033[2J{}\\n'; cat > /dev/null", R"(it answered "\x1b[2J{}": )"},
      {"cat /dev/zero", "it wrote a line of over 1024 bytes"},
  };
  for (const auto& [script, reason] : faults) {
    directory_.Write("bot", fmt::format("{}echo ready; read x\n{}", kLeaveChildren, script));
    const json result = Result("'run=sh bot' greedy --games 2 --grace 60s --review-time 0");
    EXPECT_EQ(result["players"][0]["forfeits"], 2) << script;
    EXPECT_EQ(result["players"][1]["wins"], 2) << script;
    EXPECT_THAT(result["games"][1]["forfeit"].get<std::string>(), HasSubstr(reason));
  }
  EXPECT_EQ(Survivors(), "");
}

TEST_F(Match, LeavesNoCutGameWhenTheDiskIsFull) {
  // A game on 10x10 takes over 1 KiB.
  EXPECT_THAT(
      Failure(
          1,
          "ulimit -f 1; pegbox match greedy greedy --size 10x10 --review-time 0 --save-dir games"),
      HasSubstr("File too large"));
  EXPECT_EQ(Output("ls -A games"), "");
}

TEST_F(Match, GivesEachLocalBotAServiceOfItsOwn) {
  // Each service maps the books for itself: on each core, one for each bot and one for the reviews.
  directory_.Write("count", "tr -s ' ' < /proc/$1/maps | grep -c 4x4-classic.table");
  const Process match(Shell(
      "exec pegbox match pegbox pegbox --size 5x5 --time-limit 30s --threads 2 --memory 1GiB"));
  Eventually([&] { return Run(fmt::format("sh count {}", match.pid())).out == "6\n"; });
}

TEST_F(Match, SavesTheGameOfAProgramThatHangs) {
  directory_.Write("bot", "trap '' TERM; echo $$ > ids; echo ready; sleep 600");
  const Finished run = Run(
      "pegbox match greedy 'time=1ms,run=sh bot' --games 1 --grace 9ms --size 2x3 --save-dir .");
  EXPECT_EQ(run.err, "pegbox: player 2 forfeits game 1: it wrote no line within 0.01s\n");
  EXPECT_THAT(run.out, HasSubstr("Won 0, drew 0, lost 1 (1 by forfeit)"));
  EXPECT_THAT(Output("pegbox review game-001.txt"),
              AllOf(StartsWith("Dots and Boxes 2x3, classic"), HasSubstr("in 1 move reviewed")));
  EXPECT_EQ(Survivors(), "");
}

TEST_F(Match, LeavesNothingRunningWhenItIsStopped) {
  // It loses the first game, and then thinks for ever.
  directory_.Write("bot", fmt::format("{}echo ready; read x; mkdir lost && exit\n"
                                      "echo thinking >&2; wait",
                                      kLeaveChildren));
  for (const int signal : {SIGINT, SIGKILL}) {
    Process match(Shell("rm -rf lost; exec pegbox match 'run=sh bot' greedy --time-limit 1h"));
    match.AwaitLog("thinking");
    match.Signal(signal);
    const Finished run = match.Wait();
    EXPECT_EQ(run.status, 128 + signal);
    EXPECT_EQ(run.out.find("1 of 100 games") != std::string::npos, signal == SIGINT) << run.out;
    Eventually([&] { return Survivors().empty(); });
  }
}

TEST_F(Match, RefusesAPlayerThatCannotPlay) {
  const std::pair<std::string, std::string> faults[] = {
      {"run=./missing", "player 2 cannot start: it exited with status 127"},
      {"'run=echo a,b'", "it began with \"a,b\""},
      {"skill=101", "player 2 cannot start: skill: 101 is not"},
      {"skill=1,strength=1", "exclude each other"},
      {"greedy,server=localhost:1", "exclude each other"},
      {"./bot", "run=COMMAND"},
      {"time=2m --timeout 1m", "needs a longer --timeout"},
  };
  for (const auto& [player, message] : faults) {
    EXPECT_THAT(Failure(2, "pegbox match greedy " + player), HasSubstr(message));
  }
}

}  // namespace
}  // namespace pegbox::testing

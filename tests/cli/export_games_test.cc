// `pegbox export` with --estimates, --every-move and --player.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/cli/command.h"
#include "tests/reference/plain_boxes.h"

namespace pegbox::testing {
namespace {

class ExportGames : public CommandTest {
 protected:
  static std::vector<nlohmann::json> RowsOf(const std::string& text) {
    std::vector<nlohmann::json> rows;
    for (const std::string& line : Split(text, '\n')) rows.push_back(nlohmann::json::parse(line));
    return rows;
  }

  // The rows are of whole games on 2x2, in each of which a position follows from the one before.
  static void ExpectWholeGames(const std::string& text, size_t games) {
    const std::vector<nlohmann::json> rows = RowsOf(text);
    ASSERT_EQ(rows.size(), 12 * games);
    std::string drawn;
    for (size_t i = 0; i < rows.size(); ++i) {
      if (i % 12 == 0) drawn.assign(12, '0');
      ASSERT_EQ(rows[i]["game"], i / 12 + 1);
      ASSERT_EQ(rows[i]["drawn"], drawn) << i;
      ASSERT_EQ(rows[i]["margin"], plain::BoxesTable(2, 2, true, drawn).Margin());
      drawn.at(rows[i]["move"]) = '1';
    }
  }

  void SetUp() override {
    // It ignores its seed, so that no two runs play alike.
    directory_.Write(
        "bot",
        "echo ready\nwhile read -r _ _ _ _ _ _ _ _ drawn; do\n"
        "  for edge in $(shuf -e 1-2 2-3 4-5 5-6 7-8 8-9 1-4 2-5 3-6 4-7 5-8 6-9); do\n"
        "    case \" $drawn \" in *\" $edge \"*) ;; *) echo $edge; break ;; esac\n"
        "  done\ndone\n");
  }

  const std::string played_ =
      "pegbox export --sample 3 --every-move --player 'run=sh bot' --size 2x2 --rules classic ";
};

TEST_F(ExportGames, EveryMoveOfASavedGameHasItsScoresAndMover) {
  EXPECT_EQ(
      Output("pegbox export --file - --every-move --size 1x2 --rules classic | cut -d, -f4-10",
             "1-2 4-5 1-4 2-5 2-3"),
      "drawn,game,first_score,second_score,to_move,move,solved\n"
      "0000000,1,0,0,first,0,true\n"
      "1000000,1,0,0,second,2,true\n"
      "1010000,1,0,0,first,4,true\n"
      "1010100,1,0,0,second,5,true\n"
      "1010110,1,0,1,second,1,true\n"
      "1110110,1,0,1,first,,true\n");
  EXPECT_THAT(Failure(2, "pegbox export --file - --every-move", "0000"),
              HasSubstr("--every-move needs saved games"));
}

TEST_F(ExportGames, GreedyGamesRepeatAndCutIntoShards) {
  const std::string line =
      "pegbox export --sample 3 --every-move --size 2x2 --rules classic --format jsonl";
  const std::string whole = Output(line);
  ExpectWholeGames(whole, 3);
  EXPECT_EQ(Output(fmt::format("for k in 1 2; do {} --shard $k/2; done", line)), whole);
  EXPECT_EQ(RowsOf(Output(line + " --undrawn 0..3")).size(), 3 * 4);
  EXPECT_LT(RowsOf(Output(line + " --unique")).size(), 3 * 12 - 1);
}

TEST_F(ExportGames, APlayersGamesStayWholeInShards) {
  ExpectWholeGames(
      Output(fmt::format("for k in 1 2; do {} --format jsonl --shard $k/2; done", played_)), 3);
  EXPECT_THAT(Failure(2, played_ + "--unique"),
              HasSubstr("--unique needs all the positions first"));
}

TEST_F(ExportGames, APlayersGameGoesOnFromItsLastRow) {
  const std::string line = played_ + "-o out.jsonl --resume";
  EXPECT_THAT(Failure(1, "ulimit -f 3; " + line), HasSubstr("File too large"));
  const std::string begun = Output("head -n -1 out.jsonl.partial");
  ASSERT_NE(RowsOf(begun).size() % 12, 0);
  const std::string whole = Output(line + "; cat out.jsonl");
  EXPECT_THAT(whole, StartsWith(begun));
  ExpectWholeGames(whole, 3);
  EXPECT_THAT(Run(line).err, HasSubstr("nothing to resume"));
  EXPECT_THAT(Failure(2, "sed -i 5d out.jsonl; " + line),
              HasSubstr("row 5 is not what these options give"));
}

TEST_F(ExportGames, UnsolvedRowsGetBoundsThatHoldAndAreSolvedLater) {
  const std::string line =
      "pegbox export --sample 3 --undrawn 37 --player skill=50 --size 5x5 --rules classic "
      "--estimates --visits 20 --resume -o out.";
  const auto hurried = RowsOf(Output(line + "jsonl --time-limit 1ms; cat out.jsonl"));
  const auto patient = RowsOf(Output(line + "jsonl --time-limit 50s; cat out.jsonl"));
  int unsolved = 0;
  for (size_t i = 0; i < hurried.size(); ++i) {
    const nlohmann::json& row = hurried[i];
    const nlohmann::json& margin = patient.at(i)["margin"];
    ASSERT_EQ(row["drawn"], patient[i]["drawn"]);
    for (const char* const name : {"lowest_margin", "highest_margin", "estimated_margin"})
      EXPECT_EQ(patient[i][name], margin);
    EXPECT_TRUE(row["lowest_margin"] <= margin && margin <= row["highest_margin"]) << row;
    EXPECT_TRUE(row["lowest_margin"] <= row["estimated_margin"] &&
                row["estimated_margin"] <= row["highest_margin"])
        << row;
    if (row["solved"]) continue;
    ++unsolved;
    EXPECT_EQ(row["drawn"].get<std::string>().at(row["estimated_best_move"]), '0');
  }
  EXPECT_GT(unsolved, 0);
  Output(line + "csv --time-limit 1ms");
  EXPECT_THAT(Run(line + "csv --time-limit 1ms").err, HasSubstr("that were left unsolved"));
}

TEST_F(ExportGames, PositionThatIsTooLargeToSearchGetsAnEstimate) {
  EXPECT_THAT(Output("pegbox export --sample 1 --undrawn 200 --size 10x10 --rules classic "
                     "--estimates --visits 0"),
              ::testing::ContainsRegex(",false,,,-100,100,-?[0-9]+[.][0-9][0-9],[0-9]+\n"));
}

}  // namespace
}  // namespace pegbox::testing

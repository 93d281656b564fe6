// `pegbox analyze`.
#include <fmt/core.h>

#include "tests/cli/command.h"
#include "tests/cli/rows_of_chains.h"

namespace pegbox::testing {
namespace {

using Analyze = CommandTest;

TEST_F(Analyze, GivesAProvenValueAndEachEdge) {
  // Published: on 2x2 an outer edge wins by 2, and an inner one draws.
  EXPECT_THAT(Output("pegbox analyze --size 2x2 --rules classic --explain"),
              AllOf(HasSubstr("        +2  safe                1-2 2-3 7-8 8-9 1-4 3-6 4-7 6-9\n"
                              "         0  safe                4-5 5-6 2-5 5-8\n"),
                    HasSubstr("Chain lengths: none. Loop lengths: none. Safe edges: 12.\n"
                              "With best play the first player wins 3 to 1.\n"
                              "A best move is 1-2 (safe).\n")));
  // The leads are the mover's.
  EXPECT_THAT(Output("pegbox analyze 1-2 --size 2x2 --rules classic --explain"),
              AllOf(HasSubstr("The second player's final lead"), HasSubstr("Edges\n        -2  ")));
  EXPECT_THAT(Output("pegbox analyze --size 2x2 --rules classic"), Not(HasSubstr("Lead")));
}

TEST_F(Analyze, ClaimsNoMoreThanIsProven) {
  EXPECT_THAT(Output("pegbox analyze --size 10x10 --rules classic --time-limit 20ms"),
              AllOf(HasSubstr("Who wins is not proven: the first player's final lead is from -"),
                    HasSubstr("which is not proven best.\n"), Not(HasSubstr("With best play"))));
}

// A picture of 10x10 whose first rows are B's, and whose other rows are empty.
std::string WonBySecond(int rows) {
  std::string picture = fmt::format(
      "Dots and Boxes 10x10, classic rules\nScore: first (A) 0, second (B) {}; first to move\n",
      10 * rows);
  for (int row = 0; row <= 10; ++row) {
    picture += row <= rows ? "+-+-+-+-+-+-+-+-+-+-+\n" : "+ + + + + + + + + + +\n";
    if (row < rows) picture += "|B|B|B|B|B|B|B|B|B|B|\n";
  }
  return picture;
}

TEST_F(Analyze, SaysWhoWinsBeforeByHowMuch) {
  const std::string analyze = "pegbox analyze --file - --time-limit 20ms";
  EXPECT_THAT(Output(analyze, WonBySecond(6)),
              HasSubstr("the second player wins, by at least 20 boxes and at most 100.\n"));
  EXPECT_THAT(Output(analyze, WonBySecond(5)),
              HasSubstr("the second player at least draws, and wins by at most 100 boxes.\n"));
}

TEST_F(Analyze, TakesAFinishedGame) {
  EXPECT_THAT(Output("pegbox analyze 1-2 1-3 2-4 3-4 --size 1x1 --rules classic --explain --svg s"),
              EndsWith(" 3-----4\n\nThe game is over: the second player wins 1 to 0.\n"));
}

TEST_F(Analyze, ReadsItsOwnOutputBack) {
  const std::string first = Output("pegbox analyze 1-2 1-5 2-6 5-6 3-7 --rules classic --explain");
  EXPECT_EQ(Output("pegbox analyze --explain --file -", first), first);
  // A long line of play is no list of moves to the reader.
  const std::string wide = Output(
      "pegbox export --sample 1 --undrawn 24 --size 5x5 --rules classic | tail -1 | cut -d, -f4 | "
      "pegbox analyze --file - --to-move first");
  EXPECT_THAT(wide, HasSubstr("Best play goes"));
  EXPECT_THAT(Output("pegbox analyze --file -", wide),
              HasSubstr(wide.substr(wide.find("With best play"), 40)));
}

TEST_F(Analyze, WritesJsonAndSvg) {
  const std::string chain = "pegbox analyze 1-2 2-3 3-4 5-6 6-7 7-8 --size 1x3 --rules classic ";
  EXPECT_THAT(
      Output(chain + "--json --svg chain.svg"),
      AllOf(StartsWith("{"), HasSubstr("\"lowestLead\": -3"), HasSubstr("PART_KIND_CHAIN")));
  EXPECT_THAT(Output("cat chain.svg"), AllOf(HasSubstr(">C: opens a long chain<"),
                                             HasSubstr("the second player wins 3 to 0.<")));
  EXPECT_THAT(Failure(2, chain + "--svg -"), HasSubstr("--svg needs a file's name"));
  EXPECT_THAT(Failure(2, "echo 1-2 > game; pegbox analyze --file game --svg ./game"),
              HasSubstr("would replace"));
}

TEST_F(Analyze, IsWherePredictPointsWhenItHasNoAnswer) {
  EXPECT_THAT(Failure(2, "pegbox predict --size 9x9 --rules classic"),
              HasSubstr("`pegbox analyze`"));
  EXPECT_THAT(Failure(1, "pegbox predict --size 5x5 --rules classic --timeout 50ms"),
              HasSubstr("`pegbox analyze`"));
}

TEST_F(Analyze, AndPredictTakeALargeEndgame) {
  EXPECT_THAT(Output("pegbox analyze --file - --time-limit 50s", RowsOfChains()),
              AllOf(HasSubstr("Chain lengths: 10 (10 times)."), HasSubstr("wins 82 to 18.")));
  EXPECT_THAT(Output("pegbox predict --file - --explain", RowsOfChains()),
              HasSubstr("the second player wins 82 to 18."));
}

}  // namespace
}  // namespace pegbox::testing

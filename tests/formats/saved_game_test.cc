#include "server/games/boxes/formats/saved_game.h"

#include <cstdlib>
#include <fstream>

#include "server/base/text/clean.h"
#include "server/base/text/file.h"
#include "tests/formats/untidy.h"

namespace pegbox::formats {
namespace {

using boxes::Grid;
using boxes::Player;
using boxes::Rules;
using ::testing::AllOf;
using ::testing::HasSubstr;

// "FORMAT SIZE RULES DRAWN MOVER FIRST SECOND", with the format recognised by content.
std::string Reading(const std::string& bytes, const GameOptions& options = {}) {
  const std::string text = text::Clean(bytes);
  const GameFormat& format = RecogniseFormat(text, options);
  const boxes::Game game = ReadGame(text, format, options).now();
  std::string drawn;
  for (const boxes::Edge edge : game.grid().edges()) {
    drawn += game.position().drawn.Contains(edge) ? '1' : '0';
  }
  return fmt::format("{} {} {} {} {} {} {}", format.name, game.grid().Name(), Name(game.rules()),
                     drawn, game.IsOver() ? "-" : Name(game.to_move()), game.scores().first,
                     game.scores().second);
}

std::string Refusal(const std::string& bytes, const GameOptions& options = {}) {
  return testing::Refusal([&] { Reading(bytes, options); });
}

// One game in every format. The second player closes the left box, and then draws 8-9.
//
//   1-----2     3
//   |  B  |
//   4-----5     6
//
//   7     8-----9
TEST(SavedGame, EveryFormatIsRecognisedAndReadHoweverItWasSaved) {
  const GameOptions sized = {.grid = Grid(2, 2), .rules = Rules::kClassic};
  const struct {
    std::string format;
    std::string text;
    GameOptions options;
  } files[] = {
      {"pairs", "1-2 4-5 1-4 5-2\n8-9\n", sized},
      {"pairs", "1 2\n4 5\n1 4  # a comment\n2 5\n8 9\n", sized},
      {"pairs", "1,2\n4,5\n1,4\n2,5\n8,9\n", sized},
      {"pairs", "[(1, 2), (4, 5), (1, 4), (2, 5), (8, 9)]\n", sized},
      {"pairs", "5   1 2  4 5  1 4  2 5  8 9\n", sized},
      {"openspiel", "0, 2, 6, 7, 5\n", sized},
      {"openspiel", "History() = [0, 2, 6, 7, 5]\n", sized},
      {"openspiel", "HistoryString() = \"0, 2, 6, 7, 5\"\n", sized},
      {"ksquares",
       "2,2\n(0, 0) - (1, 0)\n# a comment\n(1, 1) - (0, 1)\n(0,0)-(0,1)\n(1, 1) - (1, 0)\n"
       "(1, 2) - (2, 2)\n",
       {}},
      {"littlegolem", ";b[haa];r[hba];b[vaa];r[vabhcb]\n", sized},
      {"littlegolem",
       "[Event \"Cup [2]\"]\n[Size \"2\"]\n;b[haa];r[hba];b[vaa];r[vabhcb];b[resign] 0-1\n",
       {}},
      {"wilson", "0 7000 25 A\n+-+ +\n|B|\n+-+ +\n\n+ +-+\n", {}},
      {"picture",
       "Dots and Boxes 2x2, classic rules\nScore: first (A) 0, second (B) 1; first to move\n\n"
       " 1-----2     3\n |  B  |\n 4-----5     6\n\n 7     8-----9\n\nAny text.\n",
       {}},
  };
  for (const auto& [format, text, options] : files) {
    for (const std::string& bytes : testing::UntidyForms(text)) {
      EXPECT_EQ(Reading(bytes, options), format + " 2x2 classic 101001110000 first 0 1") << bytes;
    }
  }
}

TEST(SavedGame, RowsAndColumnsAreNotSwapped) {
  EXPECT_EQ(Reading("2,1\n(2, 0) - (2, 1)"), "ksquares 1x2 classic 0000001 second 0 0");
  EXPECT_EQ(Reading("0 1 1 B\n+ + +\n    |\n+ + +"), "wilson 1x2 classic 0000001 second 0 0");
}

TEST(SavedGame, DotPairsAreTheContestsGameUnlessToldOtherwise) {
  EXPECT_EQ(Reading("1-2 5-6 1-5 2-6"), "pairs 3x3 alternating 100100000000110000000000 first 0 1");
  EXPECT_THAT(Refusal("1-2", {.grid = Grid(2, 2)}), HasSubstr("--size needs --rules"));
}

TEST(SavedGame, ABitStringHasNoScoresAndNeedsASizeOnlyIfSeveralFit) {
  for (const std::string& bytes : testing::UntidyForms("101001110000\n")) {
    EXPECT_EQ(Reading(bytes), "openspiel 2x2 classic 101001110000 first 0 0");
  }
  const std::string bits(17, '0');
  EXPECT_THAT(Refusal(bits), HasSubstr("17 edges could be 2x3 or 3x2; say which with --size"));
  EXPECT_EQ(Reading(bits, {.grid = Grid(3, 2)}), "openspiel 3x2 classic " + bits + " first 0 0");
  EXPECT_THAT(Refusal(bits, {.grid = Grid(2, 2)}), HasSubstr("a 2x2 grid has 12"));
  EXPECT_THAT(Refusal("00000"), HasSubstr("no grid has 5 edges"));
}

TEST(SavedGame, WhatIsAmbiguousIsNeverGuessed) {
  EXPECT_THAT(Refusal("3, 0, 2, 1"), AllOf(HasSubstr("--size"), HasSubstr("finished game on 1x1")));
  EXPECT_THAT(Reading("[219]"), HasSubstr("openspiel 10x10"));
  EXPECT_THAT(Refusal(";b[haa];r[hba];b[vaa];r[vab]"), HasSubstr("--size (it is a finished game"));
  EXPECT_THAT(Refusal("1, 2, 5, 6"), HasSubstr("--format pairs or --format openspiel"));

  const std::string no_mover = "0 1 1\n+-+\n\n+ +";
  EXPECT_THAT(Refusal(no_mover), HasSubstr("--to-move"));
  EXPECT_EQ(Reading(no_mover, {.to_move = Player::kSecond}), "wilson 1x1 classic 1000 second 0 0");
  EXPECT_THAT(Refusal("0 1 1 A\n+ + + + +\n\t|\n+ + + + +"), HasSubstr("how wide a tab is"));
}

TEST(SavedGame, OneOfSeveralGamesMustBeChosen) {
  const std::string games =
      "[Size \"1\"]\n;b[haa]\n\n[Event \"x\"]\n[Size \"3\"]\n\n[Event \"y\"]\n[Size "
      "\"1\"]\n;b[vab]";
  EXPECT_THAT(Refusal(games), HasSubstr("it holds 3 games; choose one with --game"));
  EXPECT_EQ(Reading(games, {.game = 1}), "littlegolem 1x1 classic 1000 second 0 0");
  EXPECT_THAT(Reading(games, {.game = 2}), HasSubstr("3x3 classic " + std::string(24, '0')));
  EXPECT_EQ(Reading(games, {.game = 3}), "littlegolem 1x1 classic 0001 second 0 0");
  EXPECT_THAT(Refusal(games, {.game = 4}), HasSubstr("only 3 games"));
  EXPECT_EQ(Reading("1000\n0100", {.game = 2}), "openspiel 1x1 classic 0100 first 0 0");
}

TEST(SavedGame, OptionsMayNotContradictTheFile) {
  const std::string file = "1,1\n(0, 0) - (1, 0)";
  EXPECT_THAT(Refusal(file, {.grid = Grid(2, 2)}), HasSubstr("its grid is 1x1"));
  EXPECT_THAT(Refusal(file, {.rules = Rules::kAlternating}), HasSubstr("classic rules"));
  EXPECT_THAT(Refusal(file, {.to_move = Player::kSecond}), HasSubstr("first player to move"));
}

TEST(SavedGame, AFaultIsNamedWithItsLine) {
  const std::string title = "Dots and Boxes 1x1, classic rules\nScore: first (A) ";
  const std::pair<std::string, std::string> faults[] = {
      {" \n", "it is empty"},
      {"1-2\n4-5\n", "line 2, move 2: dots 4 and 5 are not adjacent"},
      {"1-2 2-1", "move 2: the edge between dots 1 and 2 (edge 0) is already drawn"},
      {"1-2 5", "move 2: expected a second dot"},
      {"1-2-3-4", "move 2: expected a pair of dots, such as 1-2, but found \"-\""},
      {"1-99999999999999999999", "far out of range"},
      {"[219,\n220]", "line 2: edge 220 does not exist"},
      {"2,2\n(0, 0) - (1, 1)", "line 2: the dots of \"(0, 0) - (1, 1)\" are not adjacent"},
      {"2,2\n(2, 0) - (3, 0)", "line 2: \"(2, 0) - (3, 0)\" leaves the grid"},
      {"2,2\n(0, 0) - (1, 0)\n(0, 0)", "line 3: expected an edge"},
      {"11,2\n(0, 0) - (1, 0)", "line 1: a 2x11 grid is out of range"},
      {"[Size \"2\"]\n;b[hac]", "line 2: \"hac\" is not an edge of a 2x2 grid"},
      {"[Size \"2\"]\n;b[haahab]", "it is not b's turn to draw \"hab\""},
      {"[Size \"2\"]\n;b[haa", "line 2: expected a turn"},
      {"-2 1 1 A\n+ +\n\n+ +", "line 1: the first field, the handicap, is \"-2\""},
      {"0 1 1 A\n+ +\n |\n+ +", "line 3: \"|\" is out of place in column 2"},
      {"0 1 1 A\n+ +\n\n+ + +", "line 4: this row's 3 dots do not line up"},
      {"0 1 1 A\n+ +\n\n+ +-", "line 4: \"-\" is out of place"},
      {"0 1 1 A\n+ +\n A\n+ +", "row 1, column 1 is open"},
      {"0 1 1 A\n+ +\n|", "line 3: a row of dots must follow"},
      {"0 1 1 A\n+-+-+\n|A| |\n+-+-+", "only 1 of its 2 closed boxes have an owner"},
      {title + "1, second (B) 0; first to move\n1 2\n3 4", "a score of 1 to 0 does not fit"},
      {title + "0, second (B) 0; game over\n1 2\n3 4", "the game is not over"},
      {title + "0, second (B) 0\n1 2\n3 4", "line 2: expected \"Score: "},
      {title + "0, second (B) 0; first to move\n1 2 3\n4 5 6", "the grid drawn is 1x2"},
  };
  for (const auto& [text, message] : faults) EXPECT_THAT(Refusal(text), HasSubstr(message));
}

// The folder holds files that other programs saved, and expected.tsv: a header, then for each
// "file rows columns drawn to_move first_score second_score". A size of "-" is in the file's name.
TEST(SavedGame, OtherProgramsFilesAreReadAsExpected) {
  const char* const folder = std::getenv("PEGBOX_SAVED_GAMES");
  if (folder == nullptr) GTEST_SKIP() << "PEGBOX_SAVED_GAMES names no folder";
  std::ifstream table(fmt::format("{}/expected.tsv", folder));
  std::string file, rows, columns, drawn, mover, first, second;
  ASSERT_TRUE(std::getline(table, file));
  int files = 0;
  for (; table >> file >> rows >> columns >> drawn >> mover >> first >> second; ++files) {
    const std::string bytes = text::ReadFile(fmt::format("{}/{}", folder, file));
    std::string size = fmt::format("{}x{}", rows, columns);
    GameOptions options;
    if (rows == "-") {
      EXPECT_THAT(Refusal(bytes), HasSubstr("--size"));
      size = file.substr(file.find('-') + 1, 3);
      options.grid = ParseGrid(size);
    }
    EXPECT_EQ(Reading(bytes, options),
              fmt::format("{} {} classic {} {} {} {}", file.substr(0, file.find('-')), size, drawn,
                          mover, first, second));
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace pegbox::formats

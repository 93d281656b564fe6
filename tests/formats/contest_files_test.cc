#include "client/cli/contest/hdu4753_file.h"
#include "client/cli/contest/judge.h"
#include "client/cli/contest/sternhalma_file.h"
#include "server/base/text/decode.h"
#include "server/games/boxes/formats/game_record.h"
#include "tests/formats/untidy.h"

namespace pegbox::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::Refusal;
using testing::ReplaceAll;

constexpr auto kReadPegs = [](std::string_view text) { return ReadSternhalma(text); };
constexpr auto kReadBoxes = [](std::string_view text) { return ReadHdu4753(text); };

const std::string kWeights = "9 2 2\n3 3 7 2\n0 3 -6 8 5\n4 7 7 5\n8 0 7\n";
const std::string kBoards = "#..\n....\n.....\n....\n...\n...\n.#..\n.....\n....\n..#\n";
const std::string kSternhalma = kWeights + "2\n" + kBoards;

void ExpectSternhalma(const std::string& bytes) {
  SCOPED_TRACE(bytes);
  const SternhalmaFile file = ReadSternhalma(text::Decode(bytes));
  EXPECT_THAT(std::vector(file.weights.values().begin(), file.weights.values().end()),
              ElementsAre(9, 2, 2, 3, 3, 7, 2, 0, 3, -6, 8, 5, 4, 7, 7, 5, 8, 0, 7));
  EXPECT_THAT(file.boards, ElementsAre(pegs::Board{1}, pegs::Board{1 << 4 | 1 << 18}));
  EXPECT_EQ(file.warning, "");
}

TEST(Sternhalma, IsReadHoweverItWasSaved) {
  for (const std::string& bytes : testing::UntidyForms(kSternhalma)) ExpectSternhalma(bytes);
  ExpectSternhalma("# Test 3\n+" + ReplaceAll(kWeights, " ", ", ") + "2\n" + kBoards);
  ExpectSternhalma(ReplaceAll(kWeights, "\n", ";") + "2\n" + kBoards);
  ExpectSternhalma(kWeights + "2\n  # . .\n . . . .\n. . . . .\n . . . .\n  . . .\n" +
                   ".../.#../...../..../..#");
}

TEST(Sternhalma, AStrayRowIsAWarning) {
  const SternhalmaFile file = ReadSternhalma(kSternhalma + "\n###\n");
  EXPECT_EQ(file.boards.size(), 2U);
  EXPECT_THAT(file.warning, HasSubstr("line 18: \"###\" and all after it is ignored"));
}

TEST(Sternhalma, AFaultIsNamedWithItsLine) {
  const std::pair<std::string, std::string> faults[] = {
      {"", "line 1: expected 19 weights"},
      {kWeights + "3\n" + kBoards, "line 16: the file announces 3 boards, but ends after 2"},
      {kWeights + "1\n...\n....\n", "line 8: the file announces 1 board, but ends after 0"},
      {kWeights + kBoards, "line 5: expected 20 numbers before the boards"},
      {kWeights + "-1\n", "line 6: expected the number of boards, but found \"-1\""},
      {kWeights + "999999999999\n", "line 6: 999999999999 boards are announced, but the limit"},
      {kWeights + "1\n...\n...\n", "line 8: row 2 of board 1 needs 4 cells, but \"...\" has 3"},
      {kWeights + "1\noo.\n", "line 7: \"oo.\" is not a row of cells"},
      {ReplaceAll(kSternhalma, "-6", "6.5"), "line 3: \"6.5\" is not a whole number"},
      {ReplaceAll(kSternhalma, "-6", "10000001"), "line 3: \"10000001\" is out of range"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(Refusal([&] { ReadSternhalma(fault.first); }), HasSubstr(fault.second));
  }
}

// With a tab after each line, no board has the layout that is read eight bytes at a time.
TEST(Sternhalma, ATidyFileReadsAsAnUntidyOneWhateverByteIsChanged) {
  const auto outcome = [](const std::string& text) {
    std::string boards;
    const std::string refusal = Refusal([&] { boards = InContestLayout(ReadSternhalma(text)); });
    return boards + refusal;
  };
  const std::string tidy = kWeights + "5\n" + kBoards + kBoards;
  for (size_t at = kWeights.size(); at < tidy.size(); ++at) {
    for (const char byte : {'#', '.', '\n', '/', '"', '-', ' ', '4', '\a'}) {
      std::string text = tidy;
      text[at] = byte;
      ASSERT_EQ(outcome(text), outcome(ReplaceAll(text, "\n", "\t\n"))) << text;
    }
  }
}

template <typename Read>
std::string Strictly(Read read, const std::string& bytes) {
  return Refusal([&] { CheckStrictly(read(text::Decode(bytes)), bytes); });
}

TEST(Sternhalma, StrictIsTheContestsLayoutAndLimits) {
  for (const std::string& bytes : testing::UntidyForms(kSternhalma)) {
    EXPECT_THAT(Strictly(kReadPegs, bytes),
                HasSubstr(bytes == kSternhalma ? "(accepted)" : "the contest's layout has"));
  }
  EXPECT_EQ(Strictly(kReadPegs, kSternhalma + "...\n"),
            R"(line 17: the contest's layout has the end of the file here, but found "...\n")");
  EXPECT_EQ(Strictly(kReadPegs, ReplaceAll(kSternhalma, "-6", "-1000000")), "(accepted)");
  EXPECT_THAT(Strictly(kReadPegs, ReplaceAll(kSternhalma, "-6", "-1000001")),
              HasSubstr("line 3: the contest allows weights from -1000000"));
  std::string boards;
  for (int pair = 0; pair < 5000; ++pair) boards += kBoards;
  EXPECT_EQ(Strictly(kReadPegs, kWeights + "10000\n" + boards), "(accepted)");
  EXPECT_THAT(Strictly(kReadPegs, kWeights + "10002\n" + boards + kBoards),
              HasSubstr("line 6: the contest allows 1 to 10000 boards"));
}

std::vector<std::string> Cases(const std::string& bytes) {
  std::vector<std::string> cases;
  const HduFile file = ReadHdu4753(text::Decode(bytes));
  while (cases.size() < file.size()) {
    cases.push_back(DotPairs(HduStart().grid(), file.MovesOf(cases.size())));
  }
  return cases;
}

TEST(Hdu4753, IsReadHoweverItWasSaved) {
  for (const std::string& bytes : testing::UntidyForms("3\n2\n1 2\n6 2\n0\n1   16 15\n")) {
    EXPECT_THAT(Cases(bytes), ElementsAre("1-2 2-6", "", "15-16")) << bytes;
  }
}

TEST(Hdu4753, ALoneCaseNeedsNoCountOfCases) {
  EXPECT_THAT(Cases("2\n1 2\n6 2\n"), ElementsAre("1-2 2-6"));
  EXPECT_THAT(ReadHdu4753("2\n1 2\n6 2\n").warning, HasSubstr("read as one case"));
  EXPECT_THAT(Cases("2\n1 2\n6 0\n"), ElementsAre("2-6", ""));
  EXPECT_THAT(Cases("0\n"), ElementsAre());
}

TEST(Hdu4753, AStrayRowIsAWarning) {
  EXPECT_THAT(ReadHdu4753("1\n1\n1 2\n5 6\n").warning, HasSubstr("line 4: \"5 6\""));
}

TEST(Hdu4753, AFaultIsNamedWithItsLine) {
  const std::pair<std::string, std::string> faults[] = {
      {"", "line 1: expected the number of cases"},
      {"3\n1\n1 2\n", "line 3: the file announces 3 cases, but ends after 1"},
      {"1\n2\n1 2\n", "line 3: case 1: 2 moves are announced, but the file ends after 1"},
      {"1\n25\n", "line 2: case 1: 25 moves are announced"},
      {"2\n0\n1\n4 5\n", "line 4: case 2: dots 4 and 5 are not adjacent"},
      {"1\n2\n1 2\n2 1\n", "line 4: case 1: the edge between dots 1 and 2 (edge 0) is already"},
      {"1\n1\n1 x\n", "line 3: case 1: expected a second dot, but found \"x\""},
      {"2\n1 2\n4 5\n", "line 3: dots 4 and 5 are not adjacent"},
      {"2000000000\n0\n", "line 1: 2000000000 cases are announced, but the limit"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(Refusal([&] { ReadHdu4753(fault.first); }), HasSubstr(fault.second));
  }
}

TEST(Hdu4753, StrictIsTheContestsLayoutAndLimits) {
  std::string moves;
  for (int dot = 1; dot <= 11; ++dot) moves += fmt::format("{} {}\n", dot, dot + 4);
  const std::string lone = "12\n16 12\n" + moves;
  EXPECT_EQ(Strictly(kReadBoxes, "1\n" + lone), "(accepted)");
  EXPECT_THAT(Strictly(kReadBoxes, lone), HasSubstr("line 1: the contest's layout has \"1\\n\""));
  EXPECT_THAT(Strictly(kReadBoxes, "1\n" + ReplaceAll(lone, "16 ", "16  ")),
              HasSubstr("line 3: the contest's layout has \"16 12\\n\""));
  EXPECT_THAT(Strictly(kReadBoxes, "2\n" + lone + "11\n" + moves),
              HasSubstr("line 15: the contest allows 12 to 24 moves, but found 11"));
}

TEST(FirstDifference, ComparesWordsAndFindsShortAndLongOutputs) {
  const auto compare = [](std::string_view output) {
    const auto found =
        text::FirstDifference(output, 2, [](size_t i) { return HduAnswer(i, i == 0 ? 1 : -1); });
    if (!found) return std::string("same");
    return fmt::format("{} {} {}", found->index, found->line, found->found.value_or("(end)"));
  };
  EXPECT_EQ(compare("Case  #1: Tom200 \n\nCase #2: Jerry404"), "same");
  EXPECT_EQ(compare("Case #1: Tom200\n\nCase #2: Tom200\n"), "1 3 Case #2: Tom200");
  EXPECT_EQ(compare("Case #1: Tom200 !\n"), "0 1 Case #1: Tom200 !");
  EXPECT_EQ(compare("Case #1: Tom200\n"), "1 1 (end)");
  EXPECT_EQ(compare("Case #1: Tom200\nCase #2: Jerry404\n0\n"), "2 3 0");
}

}  // namespace
}  // namespace pegbox::formats

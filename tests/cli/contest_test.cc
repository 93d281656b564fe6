#include "tests/cli/command.h"
#include "tests/reference/contest_files.h"

namespace pegbox::testing {
namespace {

using Contest = CommandTest;

// The contest's sample, whose answers are 8, 14 and 105.
const std::string kSample =
    "9 2 2\n3 3 7 2\n0 3 6 8 5\n4 7 7 5\n8 0 7\n3\n"
    "...\n..#.\n..##.\n....\n...\n...\n....\n.##..\n..#.\n...\n###\n####\n#####\n####\n###\n";

// Tom wins both; a solver that mixes up lead and count says Jerry.
const std::string kTomWins =
    "2\n12  15 16  8 12  7 8  1 5  12 16  5 9  6 7  9 10  10 11  4 8  6 10  11 12\n"
    "22  1 5  7 8  15 16  10 14  1 2  11 15  14 15  3 7  6 7  2 3  5 9  9 13  4 8  12 16  2 6  "
    "13 14  5 6  9 10  7 11  3 4  10 11  11 12\n";

std::string PlainAnswers(void (*solve)(std::istream&, std::ostream&), const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  solve(in, out);
  return out.str();
}

TEST_F(Contest, PrintsExactlyWhatTheJudgeExpects) {
  EXPECT_EQ(Output("pegbox contest sternhalma --strict", kSample), "8\n14\n105\n");
  EXPECT_EQ(Output("pegbox contest hdu4753", kTomWins), "Case #1: Tom200\nCase #2: Tom200\n");
}

TEST_F(Contest, AgreesWithThePlainProgramsAcrossBatches) {
  const std::string boards = plain::RandomSternhalma(100'001, 1);
  EXPECT_TRUE(Output("pegbox contest sternhalma", boards) ==
              PlainAnswers(plain::SolveSternhalma, boards));
  const std::string cases = plain::RandomHdu4753(100'001, 21, 2);
  EXPECT_TRUE(Output("pegbox contest hdu4753 --strict", cases) ==
              PlainAnswers(plain::SolveHdu4753, cases));
}

TEST_F(Contest, PrintsNoResultsForAMalformedFile) {
  directory_.Write("in", kSample.substr(0, kSample.size() - 2));
  EXPECT_THAT(Failure(2, "pegbox contest sternhalma in"),
              HasSubstr("in: line 21: row 5 of board 3"));
  EXPECT_THAT(Failure(2, "pegbox contest hdu4753 --strict", kTomWins), HasSubstr("line 2: "));
}

TEST_F(Contest, AnswersDespiteAStrayRowAndWarns) {
  const Finished run = Run("pegbox contest sternhalma", kSample + "###\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "8\n14\n105\n");
  EXPECT_THAT(run.err, HasSubstr("warning: standard input: line 22"));
}

TEST_F(Contest, ShowsOneCase) {
  EXPECT_EQ(Output("pegbox contest sternhalma --case 2", kSample), "14\n");
  EXPECT_THAT(Output("pegbox contest hdu4753 --case 1 --explain", kTomWins),
              AllOf(HasSubstr("the first player wins 5 to 4"), EndsWith("\nCase #1: Tom200\n")));
  EXPECT_THAT(Output("pegbox contest sternhalma --case 3 --json", kSample),
              HasSubstr("\"score\": 105"));
  EXPECT_THAT(Failure(2, "pegbox contest sternhalma --case 4", kSample), HasSubstr("only 3"));
  EXPECT_THAT(Failure(2, "pegbox contest sternhalma --explain", kSample), HasSubstr("--case N"));
}

TEST_F(Contest, ChecksAnotherProgramsOutput) {
  directory_.Write("in", kSample);
  const std::string check = "pegbox contest sternhalma in --check -";
  EXPECT_THAT(Output(check, "8\r\n14 \r\n105"), HasSubstr("right in every case"));
  const std::pair<std::string, std::string> faults[] = {
      {"8\n13\n0\n", "Case 2 is wrong: the answer is \"14\", but line 2 of the output is \"13\""},
      {"8\n13\n0\n", "total 14"},
      {"8\n14\n", "Case 3 is wrong: the answer is \"105\", but the output ends"},
      {"8\n14\n105\n0\n", "too long: line 4"},
  };
  for (const auto& [output, message] : faults) {
    const Finished run = Run(check, output);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, HasSubstr(message));
  }
}

}  // namespace
}  // namespace pegbox::testing

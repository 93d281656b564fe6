#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tests/cli/command.h"
#include "tests/reference/plain_boxes.h"
#include "tests/reference/plain_pegs.h"

namespace pegbox::testing {
namespace {

using Export = CommandTest;

const std::string kHeader = "rows,columns,rules,drawn,solved,margin,best_moves";

std::string PlainRow(int rows, int columns, bool classic, const std::string& drawn) {
  const plain::BoxesTable table(rows, columns, classic, drawn);
  std::string best;
  for (int bit = 0; bit < std::ssize(table.undrawn()); ++bit) {
    if (table.MarginOfMove(0, bit) != table.Margin()) continue;
    best += fmt::format("{}{}", best.empty() ? "" : " ", table.undrawn()[bit]);
  }
  return fmt::format("{},{},{},{},true,{},{}", rows, columns, classic ? "classic" : "alternating",
                     drawn, table.Margin(), best);
}

TEST_F(Export, LabelsAWholeGrid) {
  const auto lines = Split(Output("pegbox export --all --size 1x3 --rules alternating"), '\n');
  ASSERT_EQ(lines.size(), 1U + 1024);
  EXPECT_EQ(lines[0], kHeader);
  for (size_t mask = 0; mask < 1024; ++mask) {
    std::string drawn = fmt::format("{:010b}", mask);
    std::ranges::reverse(drawn);
    ASSERT_EQ(lines[mask + 1], PlainRow(1, 3, false, drawn));
  }
}

TEST_F(Export, LabelsAWholeShape) {
  const auto lines =
      Split(Output("pegbox export --all --shape triangle10 --rules jumps-only --json"), '\n');
  const std::vector<int> scores =
      plain::PegTable({plain::NamedPegShape("triangle10"), std::vector(10, 1), false});
  ASSERT_EQ(lines.size(), scores.size());
  EXPECT_EQ(lines[3], R"({"board":"#/#./.../....","score":1})");
  for (size_t mask = 0; mask < scores.size(); ++mask) {
    ASSERT_THAT(lines[mask], EndsWith(fmt::format(":{}}}", scores[mask])));
  }
}

TEST_F(Export, TakesARuleOfPegsAloneToMeanHex19) {
  for (const std::string rules : {"jumps-only", "free-removal"}) {
    const std::string all = "pegbox export --all --rules " + rules;
    EXPECT_EQ(Output(all + " | cksum"), Output(all + " --shape hex19 | cksum"));
  }
}

TEST_F(Export, LabelsASeededSample) {
  const std::string sample = "pegbox export --sample 90 --undrawn 12 --size 5x5 --rules classic ";
  const std::string csv = Output(sample + "--seed 7");
  EXPECT_EQ(Output(sample + "--seed 7"), csv);
  const std::string both_seeds = csv + Output(sample + "--seed 8");
  std::set<std::string> distinct;
  for (const std::string& line : Split(both_seeds, '\n')) {
    if (line == kHeader) continue;
    const std::string drawn = Split(line, ',')[3];
    EXPECT_EQ(std::ranges::count(drawn, '0'), 12);
    EXPECT_EQ(line, PlainRow(5, 5, true, drawn));
    distinct.insert(drawn);
  }
  EXPECT_EQ(distinct.size(), 180U);
}

TEST_F(Export, LabelsAFileOfSeveralGridsAndMarksWhatIsUnsolved) {
  const std::string hard(60, '0');
  const std::string easy = std::string(50, '1') + std::string(10, '0');
  const Finished run = Run("pegbox export --file - --time-limit 300ms",
                           fmt::format("id\trows\tcolumns\tdrawn\n=a\t2\t1\t0000001\n"
                                       "b\t5\t5\t{}\nc\t5\t5\t{}\n",
                                       hard, easy));
  EXPECT_EQ(run.out,
            fmt::format("id,{}\n\"'=a\",{}\nb,5,5,classic,{},false,,\nc,{}\n", kHeader,
                        PlainRow(2, 1, true, "0000001"), hard, PlainRow(5, 5, true, easy)));
  EXPECT_THAT(run.err, AllOf(HasSubstr("left 1 unsolved"), HasSubstr("--timeout and a server's")));
}

TEST_F(Export, LabelsASavedGame) {
  EXPECT_EQ(Output("pegbox export --file -", "2,1\n(2, 0) - (2, 1)"),
            fmt::format("{}\n{}\n", kHeader, PlainRow(1, 2, true, "0000001")));
}

TEST_F(Export, GivesAdviceThatWorksForAnAmbiguousGame) {
  const struct {
    std::string file;
    std::string advice;
    std::string row;
  } cases[] = {
      {"1, 2, 5, 6", "--input-format pairs", PlainRow(2, 2, true, "100100000000")},
      {"1, 2, 5, 6", "--input-format openspiel", PlainRow(2, 2, true, "011001100000")},
      {"2,2", "--input-format ksquares", PlainRow(2, 2, true, "000000000000")},
      {"+-+ +\n\n+ + +\n\n+ + +\n", "--to-move second", PlainRow(2, 2, true, "100000000000")},
      {"[Size \"2\"]\n;b[haa]\n[Size \"2\"]\n;b[vaa]\n", "--game",
       PlainRow(2, 2, true, "000000100000")},
  };
  const std::string line = "pegbox export --file - --size 2x2 --rules classic --format csv ";
  for (const auto& [file, advice, row] : cases) {
    EXPECT_THAT(Failure(2, line, file), HasSubstr(advice));
    EXPECT_EQ(Output(line + advice + (advice == "--game" ? " 2" : ""), file),
              fmt::format("{}\n{}\n", kHeader, row));
  }
}

TEST_F(Export, ResumesAStoppedRunToTheSameFile) {
  for (const std::string name : {"out.csv", "out.jsonl"}) {
    const std::string sample = "pegbox export --sample 3000 --undrawn 9 -o " + name;
    const std::string whole = Output(fmt::format("{0}; cat {1}; rm {1}", sample, name));
    // The limit on a file's size stops it in the middle of a line.
    EXPECT_THAT(Failure(1, "ulimit -f 50; " + sample), HasSubstr("File too large"));
    EXPECT_EQ(Output("ls"), fmt::format("{0}.partial\n{0}.partial.job\n", name));
    EXPECT_THAT(Failure(2, sample), HasSubstr("--resume"));
    EXPECT_THAT(Failure(2, sample + " --resume --seed 1"), HasSubstr("another export"));
    EXPECT_THAT(Run(sample + " --resume").err, HasSubstr("resuming after "));
    EXPECT_TRUE(Output(fmt::format("cat {0}; rm {0}; ls", name)) == whole);
  }
}

TEST_F(Export, ResumingLeavesAFinishedFileAlone) {
  const std::string sample = "pegbox export --sample 5 --undrawn 3 -o out.csv";
  directory_.Write("out.csv", "older\n");
  const Finished run = Run(sample + " --resume");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, AllOf(HasSubstr("nothing to resume"), HasSubstr("not compared")));
  EXPECT_EQ(Output("ls; cat out.csv"), "out.csv\nolder\n");

  // As another export leaves them when it is killed before its first row.
  directory_.Write("out.csv.partial", "");
  directory_.Write("out.csv.partial.job", "other\n");
  EXPECT_THAT(Failure(2, sample + " --resume"), HasSubstr("another export"));
  EXPECT_THAT(Output(sample + "; cat out.csv"), StartsWith(kHeader));
}

TEST_F(Export, ShowsProgressOnlyOnATerminal) {
  const std::string line = "pegbox export --sample 20 --undrawn 3 -o out.csv";
  EXPECT_THAT(OnTerminal(line), HasSubstr("16 of 20 positions, 80%"));
  EXPECT_EQ(Run(line).err, "pegbox: wrote 20 positions to out.csv\n");
}

TEST_F(Export, RefusesWhatItCannotDo) {
  directory_.Write("bits", "1000\n");
  const std::pair<std::string, std::string> faults[] = {
      {"", "--all, --file FILE or --sample N"},
      {"--all --size 5x5 --rules classic", "2^60 positions"},
      {"--all --size 2x2", "--size needs --rules"},
      {"--sample 1 --undrawn 25", "only 24 edges"},
      {"--sample 1 --undrawn 5 --size 6x6 --rules classic", "at most 64"},
      {"--sample 99999999999 --undrawn 5", "--sample"},
      {"--sample 1 --undrawn 5 --shape hex19", "with --all or --file"},
      {"--file bits -o ./bits", "would replace"},
      {"--file bits --game 1", "only for a saved game"},
      {"--all --input-format pairs", "--file"},
      {"--all -o ''", "name is empty"},
      {"--all --resume", "--output"},
  };
  for (const auto& [arguments, message] : faults) {
    EXPECT_THAT(Failure(2, "pegbox export " + arguments), HasSubstr(message));
  }
}

}  // namespace
}  // namespace pegbox::testing

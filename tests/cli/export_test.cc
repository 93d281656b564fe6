#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <set>
#include <span>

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
  EXPECT_THAT(run.err, AllOf(HasSubstr("left 1 unsolved"), HasSubstr("--resume and a longer")));
}

TEST_F(Export, OneLongIdDoesNotSizeItsWholeBatch) {
  std::string list = "id,drawn\n";
  // With one call at a time, batches of 16, 64 and so on put this row first in one of 65,536.
  for (int row = 0; row < 100'000; ++row)
    list += std::string(row == 21'840 ? 1 << 20 : 1, 'a') + ",0000\n";
  EXPECT_EQ(Output("pegbox export --file - --jobs 1 | wc -l", list), "100001\n");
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
  };
  const std::string line = "pegbox export --file - --size 2x2 --rules classic --format csv ";
  for (const auto& [file, advice, row] : cases) {
    EXPECT_THAT(Failure(2, line, file), HasSubstr(advice));
    EXPECT_EQ(Output(line + advice, file), fmt::format("{}\n{}\n", kHeader, row));
  }
}

TEST_F(Export, GivesARowOrAReviewForEachGameOfAFile) {
  const std::vector<std::string> rows = {PlainRow(2, 2, true, "100000000000"),
                                         PlainRow(2, 2, true, "000000100000"),
                                         PlainRow(1, 1, true, "1100")};
  const std::string title = "# Dots and Boxes 2x2, classic rules\n";
  const std::string small = "# Dots and Boxes 1x1, classic rules\n";
  for (const std::string& file :
       {std::string("[Size \"2\"]\n;b[haa]\n[Size \"2\"]\n;b[vaa]\n[Size \"1\"]\n;b[haa];r[hba]\n"),
        fmt::format("{0}1-2\n{0}1-4\n{1}1-2 3-4\n", title, small),
        fmt::format("{0}{2} 1-2\n{0}{2} 1-4\n{1}{2} 1-2 3-4\n", title, small, "The moves were:")}) {
    EXPECT_THAT(Split(Output("pegbox export --file -", file), '\n'),
                ::testing::ElementsAre(kHeader, rows[0], rows[1], rows[2]));
    EXPECT_EQ(Output("pegbox export --file - --game 2", file),
              fmt::format("{}\n{}\n", kHeader, rows[1]));
    const std::string third = Output("pegbox review - --game 3", file);
    EXPECT_THAT(Output("pegbox review -", file),
                AllOf(StartsWith("Game 1 of 3\n"), EndsWith("Game 3 of 3\n\n" + third)));
    EXPECT_THAT(Failure(2, "pegbox predict --file -", file), HasSubstr("give --game"));
    EXPECT_THAT(Failure(2, "pegbox review - --svg a.svg", file), HasSubstr("--svg draws one game"));
  }
  EXPECT_THAT(Failure(2, "pegbox review -", fmt::format("{0}1-2\n{0}1-4\n{0}1-2\n1-9\n", title)),
              HasSubstr("line 7"));
  EXPECT_THAT(Failure(2, "pegbox export --file -", fmt::format("1-2\n{0}1-4\n{0}", title)),
              HasSubstr("moves before the first"));
}

TEST_F(Export, TakesAnyGridAndMarksWhatIsTooLarge) {
  const std::string endgame = std::string(70, '1') + std::string(14, '0');
  const std::string opening(84, '0');
  const Finished run = Run("pegbox export --file - --size 6x6", opening + "\n" + endgame);
  EXPECT_THAT(Split(run.out, '\n'),
              ::testing::ElementsAre(kHeader, "6,6,classic," + opening + ",false,,",
                                     PlainRow(6, 6, true, endgame)));
  EXPECT_THAT(run.err, HasSubstr("marked 1 as unsolved that have too many edges"));
}

TEST_F(Export, GivesEachEdgesMarginOverARangeOfUndrawn) {
  const std::string sample =
      "pegbox export --sample 60 --undrawn 9..11 --size 7x5 --rules classic --move-values";
  const auto lines = Split(Output(sample), '\n');
  EXPECT_THAT(lines.at(0), AllOf(StartsWith(kHeader + ",edge_0,"), EndsWith(",edge_81")));
  std::set<size_t> undrawn;
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::string drawn = Split(line, ',')[3];
    const plain::BoxesTable table(7, 5, true, drawn);
    std::string expected = PlainRow(7, 5, true, drawn);
    for (int bit = 0; const char digit : drawn) {
      expected += digit == '1' ? ",nan" : fmt::format(",{}", table.MarginOfMove(0, bit++));
    }
    EXPECT_EQ(line, expected);
    undrawn.insert(table.undrawn().size());
  }
  EXPECT_THAT(undrawn, ::testing::ElementsAre(9, 10, 11));
  // On 1x1 with two edges left, either gives the box away.
  const std::string two_grids = "rows,columns,drawn\n1,1,1010\n1,2,1111111\n";
  EXPECT_THAT(Output("pegbox export --file - --move-values", two_grids),
              HasSubstr(",1 3,nan,-1,nan,-1,nan,nan,nan\n"));
  EXPECT_THAT(Output("pegbox export --file - --move-values --json", two_grids),
              HasSubstr(R"("move_values":[null,-1,null,-1]})"));
}

TEST_F(Export, KeepsOneOfEachPositionAndItsImages) {
  // By Burnside's lemma: (16 + 2*2 + 4 + 2*8 + 2*4) / 8 sets of a box's sides, and on 2x2
  // (4096 + 2*8 + 64 + 2*128 + 2*64) / 8.
  EXPECT_EQ(Output("pegbox export --all --size 1x1 --rules classic --unique | wc -l"), "7\n");
  EXPECT_EQ(Output("pegbox export --all --size 2x2 --rules classic --unique | wc -l"), "571\n");
  const std::string list =
      "id,rows,columns,rules,drawn\nend,1,2,classic,0000100\nother-end,1,2,classic,0000001\n"
      "turned,2,1,classic,0010000\nmiddle,2,1,classic,0100000\nrule,1,2,alternating,0000100\n";
  EXPECT_EQ(Output("pegbox export --file - --unique | cut -d, -f1 | xargs", list),
            "id end middle rule\n");
}

TEST_F(Export, ShardsTogetherAreTheWhole) {
  for (const std::string rows : {"--sample 100 --undrawn 3..9 --unique", "--sample 2 --undrawn 4",
                                 "--all --shape triangle10 --rules jumps-only"}) {
    const std::string line = "pegbox export " + rows;
    EXPECT_EQ(
        Output(fmt::format(
            "{0} --shard 1/7; for k in 2 3 4 5 6 7; do {0} --shard $k/7 | sed 1d; done", line)),
        Output(line));
  }
}

TEST_F(Export, AGzippedShardResumesToTheSameRows) {
  for (const std::string format : {"csv", "jsonl"}) {
    const std::string line =
        "pegbox export --sample 30000 --undrawn 9 --shard 2/3 --format " + format;
    const std::string to_file = fmt::format("{} --gzip -o out.{}.gz", line, format);
    EXPECT_THAT(Failure(1, "ulimit -f 30; " + to_file), HasSubstr("File too large"));
    EXPECT_THAT(Failure(2, fmt::format("{} -o out.{}.gz --resume", line, format)),
                HasSubstr("another export"));
    EXPECT_THAT(Run(to_file + " --resume").err,
                AllOf(HasSubstr("resuming after "), Not(HasSubstr("warning"))));
    EXPECT_TRUE(Output(fmt::format("gzip -dc out.{}.gz", format)) == Output(line));
  }
  EXPECT_THAT(Run("pegbox export --sample 1 --undrawn 1 -o a.csv.gz").err,
              HasSubstr("but it is plain text"));
}

TEST_F(Export, UsesEveryReplicaAndSurvivesOnesDeath) {
  const std::string sample =
      "pegbox export --sample 8000 --undrawn 12..20 --size 4x4 --rules classic";
  const std::string whole = Output(sample + " --jobs 1 | cksum");
  for (const std::string prefix : {"", "ipv4:"}) {
    const std::vector<std::string> flags = {"--threads", "1", "--log-level", "debug"};
    ServerProcess survivor(flags);
    ServerProcess doomed(flags);
    auto rows = std::async(std::launch::async, [&] {
      return Output(fmt::format("{} --server {}{},{} | cksum", sample, prefix, survivor.address(),
                                doomed.address()));
    });
    survivor.AwaitLog("EvaluatePositions OK");
    doomed.AwaitLog("EvaluatePositions OK");
    doomed.Signal(SIGKILL);
    EXPECT_EQ(rows.get(), whole);
  }
}

TEST_F(Export, SaysHowMuchMemoryAWholeTableNeeds) {
  const auto warning = [&](const std::string& memory) {
    const ServerProcess server({"--memory", memory});
    return Run("pegbox export --all --size 2x5 --rules classic --shard 1000000/1000000 --server " +
               server.address())
        .err;
  };
  const std::string words = warning("16MiB");
  ASSERT_THAT(words, HasSubstr("too little memory for the 2x5 table"));
  EXPECT_EQ(warning(Split(Split(words, ' ').back(), '\n')[0]), "");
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
  EXPECT_THAT(Failure(2, sample + " --resume"), HasSubstr("is not this export's file"));
  EXPECT_EQ(Output("ls; cat out.csv"), "out.csv\nolder\n");

  // As another export leaves them when it is killed before its first row.
  directory_.Write("out.csv.partial", "");
  directory_.Write("out.csv.partial.job", "other\n");
  EXPECT_THAT(Failure(2, sample + " --resume"), HasSubstr("another export"));
  EXPECT_THAT(Output(sample + "; cat out.csv"), StartsWith(kHeader));
}

TEST_F(Export, ReadsBackEachOfItsOwnFormsWithTheSameIds) {
  const std::vector<std::string> ids = {
      "=1+1",  "'=1+1", "''@a", "'a", "\ta", "a\x1b\u009b", R"(a\x1b\x5c\x41)", "two\r\n\"lines\"",
      " 007 ", ""};
  std::string list;
  for (const std::string& id : ids)
    list += nlohmann::json{{"id", id}, {"drawn", "1000"}}.dump() + '\n';
  for (const std::string form :
       {"--format csv", "--format jsonl", "--gzip", "--gzip --json --move-values"}) {
    const auto rows =
        Split(Output(fmt::format("pegbox export --file - {} | pegbox export --file - --json", form),
                     list),
              '\n');
    ASSERT_EQ(rows.size(), ids.size()) << form;
    for (size_t i = 0; i < ids.size(); ++i)
      EXPECT_EQ(nlohmann::json::parse(rows[i])["id"], ids[i]) << form;
  }
  // In a table of the user's own, an apostrophe is no guard.
  EXPECT_THAT(Output("pegbox export --file - --json", "id,drawn\n'=1,1000\n"),
              StartsWith(R"({"id":"'=1")"));

  const std::string pegs = "pegbox export --shape triangle10 --rules jumps-only ";
  EXPECT_EQ(Output(fmt::format("{0}--all --gzip --json | {0}--file -", pegs)),
            Output(pegs + "--all"));
}

TEST_F(Export, ShowsProgressOnlyOnATerminal) {
  const std::string line = "pegbox export --sample 20 --undrawn 3 -o out.csv";
  EXPECT_THAT(OnTerminal(line), HasSubstr("80% 16 of 20 positions"));
  EXPECT_EQ(Run(line).err, "pegbox: wrote 20 positions to out.csv\n");
}

TEST_F(Export, RefusesWhatItCannotDo) {
  directory_.Write("bits", "1000\n");
  const std::pair<std::string, std::string> faults[] = {
      {"", "--all, --file FILE or --sample N"},
      {"--all --size 5x5 --rules classic", "2^60 positions"},
      {"--all --size 2x2", "give --rules classic or --rules alternating"},
      {"--sample 1 --undrawn 25", "only 24 edges"},
      {"--sample 1 --undrawn 20..25", "only 24 edges"},
      {"--sample 1 --undrawn 9..8", "--undrawn"},
      {"--sample 1 --undrawn 3-5", "such as 16..30"},
      {"--file <(gzip < bits | head -c 20)", "damaged or cut short"},
      {"--file <(head -c 300M /dev/zero | gzip -1)", "over the limit of 256 MiB"},
      {R"(--file <(echo '{"drawn":"1000","drawn":"0000"}'))", "twice"},
      {R"(--file <(printf '{"drawn":"1000","id":"a"}\n{"drawn":"0000"}'))",
       "line 2: either every row"},
      {R"(--file <(printf '1000\ndrawn\n0000'))", "line 2"},
      {"--all --shard 0/4", "--shard's K"},
      {"--all --shard 5/4", "--shard's K"},
      {"--all --shard 4", "K/N"},
      {"--all --size 3x4 --rules classic --unique", "at most 20000000"},
      {"--all --shape hex19 --rules jumps-only --move-values", "not for pegs"},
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

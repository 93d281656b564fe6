// `export --resume`: it must end with the file that an unbroken run gives, or refuse.
#include <fmt/core.h>

#include <optional>

#include "tests/cli/command.h"

namespace pegbox::testing {
namespace {

class Resume : public CommandTest {
 protected:
  // Leaves the first `kib` KiB of the export in out.partial, most likely ending inside a row.
  void Interrupt(const std::string& line, int kib) const {
    EXPECT_THAT(Failure(1, fmt::format("ulimit -f {}; {} -o out", kib, line)),
                HasSubstr("cannot write out.partial: File too large"));
  }

  // Returns what the resumed run says.
  std::string ExpectToResume(const std::string& line) const {
    const Finished run = Run(line + " -o out --resume");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_TRUE(Output("cat out; rm out") == Output(line)) << line;
    return run.err;
  }

  void ExpectRefusal(const std::string& line) const {
    const std::string before = Output("cat out.partial out.partial.job");
    EXPECT_THAT(Failure(2, line + " -o out --resume"), HasSubstr("the start of another export"));
    EXPECT_TRUE(Output("cat out.partial out.partial.job") == before);
  }

  void WriteList(const std::string& id, const std::string& drawn = "1000") const {
    std::string list = "id,drawn\n";
    for (int row = 0; row < 200; ++row) list += fmt::format("{},{}\n", id, drawn);
    directory_.Write("list", list);
  }

  // The option that names a new server, whose weight set "mine" has these values.
  std::string ServerWith(const std::string& weights) {
    server_.emplace(
        std::vector<std::string>{"--weight-set", "mine=" + directory_.Write("w", weights)});
    return " --server " + server_->address();
  }

  std::optional<ServerProcess> server_;
};

const std::string kTriangleExport = "pegbox export --all --shape triangle10 --rules jumps-only";
const std::string kWeights = "1 2 3 4 5 6 7 8 9 10";

TEST_F(Resume, CountsRowsAndNotTheLinesInIds) {
  WriteList("\"a\n\n\"\"b\nc,\n\"");
  for (const std::string format : {"csv", "jsonl"}) {
    for (int kib = 1; kib <= 4; ++kib) {
      const std::string line = "pegbox export --file list --format " + format;
      Interrupt(line, kib);
      EXPECT_THAT(ExpectToResume(line), HasSubstr("resuming after "));
    }
  }
}

TEST_F(Resume, RefusesAListWithOtherIdsOrPositions) {
  const std::string line = "pegbox export --file list";
  WriteList("2024\u201325");
  Interrupt(line, 1);
  ExpectRefusal(line + " --rules alternating");
  ExpectRefusal(line + " --format jsonl");
  WriteList("2024-25");
  ExpectRefusal(line);
  WriteList("2024\u201325", "0100");
  ExpectRefusal(line);
  // Saving it again with other line ends changes no row.
  WriteList("2024\u201325");
  Output("sed -i 's/$/\\r/' list");
  ExpectToResume(line);
}

TEST_F(Resume, RefusesAWeightSetWhoseValuesHaveChanged) {
  const std::string line = kTriangleExport + " --weight-set mine";
  Interrupt(line + ServerWith(kWeights), 1);
  ExpectRefusal(line + ServerWith("1 2 3 4 5 6 7 8 9 11"));
  const std::string server = ServerWith(kWeights);
  ExpectToResume(line + server);
  EXPECT_EQ(Output(line + server), Output(kTriangleExport + " --weights w"));
  EXPECT_THAT(Failure(2, kTriangleExport + " --weight-set other" + server), HasSubstr("mine"));
  EXPECT_THAT(Failure(2, line), HasSubstr("--weights FILE"));
}

TEST_F(Resume, RefusesAShapeWithTheSameJumpsInOtherRows) {
  const std::string line =
      "pegbox export --all --shape-file shape --lattice square --rules jumps-only";
  directory_.Write("shape", "#########\n");
  Interrupt(line, 1);
  directory_.Write("shape", "#\n#\n#\n#\n#\n#\n#\n#\n#\n");
  ExpectRefusal(line);
}

TEST_F(Resume, AcceptsAFinishedFileOnlyIfItIsThisExports) {
  const std::string all = "pegbox export --all --size 1x2 --rules classic -o out --resume";
  for (const std::string form : {"", " --gzip", " --json"}) {
    const std::string line = all + form + " --shard 1/2";
    const std::string before = Output(fmt::format("rm -f out; {}; cksum out", line));
    EXPECT_THAT(Run(line).err, HasSubstr("holds all 64 positions"));
    for (const std::string& other :
         {all + form + " --shard 1/4", all + form + " --shard 2/2", all + form,
          line + " --move-values", all + " --shard 1/2 --gzip --json"}) {
      EXPECT_THAT(Failure(2, other), HasSubstr("out is not this export's file"));
    }
    EXPECT_EQ(Output("cksum out*"), before);
    EXPECT_THAT(Failure(2, "printf x >> out; " + line), HasSubstr("something else follows"));
    EXPECT_THAT(Failure(2, "truncate -s -3 out; " + line),
                HasSubstr("rows that these options give"));
  }
  directory_.Write("w", kWeights);
  Output(kTriangleExport + " -o out");
  EXPECT_THAT(Run(kTriangleExport + " -o out --resume").err, HasSubstr("nothing to resume"));
  EXPECT_THAT(Failure(2, kTriangleExport + " --weights w -o out --resume"),
              HasSubstr("row 4 is not"));
}

class FillIn : public Resume {
 protected:
  static constexpr char kLine[] = "pegbox export --sample 4000 --undrawn 9 --shard 2/2";
  // Marks every seventh row as unsolved. The margin of 99 shows that no other row is solved again.
  static constexpr char kSpoil[] =
      "sed -E -e '7~7s/true,.*/false,,/' -e '1000s/true,-?[0-9]+/true,99/'";

  std::string Expected() const {
    return Output(fmt::format("{} | sed -E '1000s/true,-?[0-9]+/true,99/'", kLine));
  }
};

TEST_F(FillIn, SolvesOnlyTheUnsolvedRowsOfAFinishedFile) {
  for (const auto& [option, pack, unpack] :
       {std::tuple("", "cat", "cat"), {"--gzip", "gzip", "gzip -dc"}}) {
    const std::string resume = fmt::format("{} {} -o out --resume", kLine, option);
    Output(fmt::format("{} | {} | {} > out", kLine, kSpoil, pack));
    const std::string before = Output("cksum out");
    EXPECT_THAT(Failure(1, "ulimit -f 9; " + resume), HasSubstr("solving the 285 of 2000"));
    EXPECT_EQ(Output("cksum out"), before);
    EXPECT_THAT(Run(resume).err, AllOf(HasSubstr("solving the "), Not(HasSubstr("the 285 of"))));
    EXPECT_TRUE(Output(fmt::format("{} < out", unpack)) == Expected());
    EXPECT_EQ(Output("ls"), "out\n");
  }
}

TEST_F(FillIn, SolvesTheUnsolvedRowsOfAnUnfinishedFileToo) {
  Interrupt(kLine, 80);
  Output(fmt::format("{} -i out.partial; {} -o out --resume", kSpoil, kLine));
  EXPECT_TRUE(Output("cat out") == Expected());
}

TEST_F(Resume, ALockThatIsStillHeldIsWorthAnotherTry) {
  Interrupt(kTriangleExport, 1);
  EXPECT_THAT(Failure(1, fmt::format("flock out.partial {} -o out --resume", kTriangleExport)),
              HasSubstr("another run is writing"));
  ExpectToResume(kTriangleExport);
}

// Unfinished exports must outlive an upgrade, so a job line may never change. The checksum is
// FNV-1a of three little-endian 64-bit words, 1, 0x010101 and 1, and then of "a".
TEST_F(Resume, JobLinesAreTheSameWithEveryCompiler) {
  directory_.Write("out.partial", "id,rows,columns,rules,drawn,solved,margin,best_moves\n");
  directory_.Write("out.partial.job", "1 from a file, with checksum 49ea41d280144199, as csv\n");
  directory_.Write("list", "id,drawn\na,1000\n");
  ExpectToResume("pegbox export --file list");
}

// The job lines and rows below were written by the first release's own program.
class ResumeFirstRelease : public Resume {
 protected:
  void Leave(const std::string& job, const std::string& rows) const {
    directory_.Write("out.partial.job", job + '\n');
    directory_.Write("out.partial", rows);
  }
};

TEST_F(ResumeFirstRelease, AGridOrASample) {
  const std::string header = "rows,columns,rules,drawn,solved,margin,best_moves\n";
  Leave("all of 1x1-classic, as csv", header + "1,1,classic,0000,true,-1,0 1 2 3\n1,1,cl");
  EXPECT_THAT(ExpectToResume("pegbox export --all --size 1x1 --rules classic"),
              HasSubstr("resuming after 1 of"));
  Leave("5 of 3x3-alternating with 3 undrawn, seed 2, as csv",
        header + "3,3,alternating,111111111001111111110111,true,2,10\n");
  EXPECT_THAT(ExpectToResume("pegbox export --sample 5 --undrawn 3 --seed 2"),
              HasSubstr("resuming after 1 of"));
}

TEST_F(ResumeFirstRelease, AFileWhoseIdsItChanged) {
  directory_.Write("list", "id,drawn\r\na,1000\r\nb,1100\r\n2024\u201325,1110\r\n=1,0000\r\n");
  Leave("a file with hash 75bed72492b06746, size unset, rules unset, as csv",
        "id,rows,columns,rules,drawn,solved,margin,best_moves\n"
        "a,1,1,classic,1000,true,1,1 2 3\n"
        "b,1,1,classic,1100,true,-1,2 3\n"
        "2024-25,1,1,classic,1110,true,1,3\n=1,1,");
  ExpectRefusal("pegbox export --file list --rules alternating");
  EXPECT_THAT(ExpectToResume("pegbox export --file list"),
              AllOf(HasSubstr("wrote row 3 differently"), HasSubstr("resuming after 2 of")));

  Leave("a file with hash 75bed72492b06746, size unset, rules alternating, as jsonl",
        R"({"id":"a","rows":1,"columns":1,"rules":"alternating","drawn":"1000","solved":true,)"
        R"("margin":1,"best_moves":[1,2,3]})"
        "\n");
  EXPECT_THAT(ExpectToResume("pegbox export --file list --format jsonl --rules alternating"),
              HasSubstr("resuming after 1 of"));
}

const std::string kTriangleRows = R"(board,score
"./../.../....",0
"#/../.../....",0
"./#./.../....",0
"#/#./.../....",2
"./.#/.../....",0
"#/.#/)";

TEST_F(ResumeFirstRelease, WeightsFromAFile) {
  directory_.Write("w", kWeights);
  Leave("all of triangle10-jumps-only with hash 4a08aa2e5e7e38, as csv", kTriangleRows);
  ExpectRefusal(kTriangleExport);
  EXPECT_THAT(ExpectToResume(kTriangleExport + " --weights w"), HasSubstr("resuming after 5 of"));
}

TEST_F(ResumeFirstRelease, AWeightSetOnlyIfItsRowsStillHold) {
  const std::string line = kTriangleExport + " --weight-set mine";
  const std::string job = "all of triangle10-jumps-only with hash 1e1152ede4663f53, as csv";
  Leave(job, kTriangleRows);
  ExpectRefusal(line + ServerWith("1 7 3 4 5 6 7 8 9 10"));
  EXPECT_THAT(ExpectToResume(line + ServerWith(kWeights)), HasSubstr("resuming after 5 of"));

  // Once resumed, the job line holds the values, and so covers cells that no row has used yet.
  Leave(job, kTriangleRows);
  Interrupt(line + " --resume" + ServerWith(kWeights), 1);
  ExpectRefusal(line + ServerWith("1 2 3 4 5 6 7 8 9 11"));
}

}  // namespace
}  // namespace pegbox::testing

#include <filesystem>

#include "client/cli/export/labels.h"
#include "client/cli/export/partial_file.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"
#include "server/games/boxes/formats/position_list.h"
#include "tests/formats/untidy.h"
#include "tests/support/process.h"

namespace pegbox::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::Refusal;

std::vector<std::string> Positions(const std::string& bytes, const GameOptions& options = {}) {
  const std::string text = text::Clean(bytes);
  EXPECT_TRUE(IsPositionList(text));
  const PositionList list = ReadPositionList(text, options);
  std::vector<std::string> lines;
  for (const PackedPosition& position : list.positions) {
    lines.push_back(fmt::format("{}:{}x{} {} {}", list.ids.empty() ? "" : list.ids[lines.size()],
                                position.rows, position.columns, Name(position.rules),
                                position.drawn));
  }
  return lines;
}

TEST(PositionList, ReadsBitStringsAndTablesHoweverTheyWereSaved) {
  for (const std::string& bytes : testing::UntidyForms("1000\n0011\n")) {
    EXPECT_THAT(Positions(bytes), ElementsAre(":1x1 classic 1", ":1x1 classic 12"));
  }
  const std::string table =
      "My "
      "positions\nID,Rows,Columns,note,Drawn\na,1,1,,1000\n,,,,\n\"b\"\"\",2,1,\"x,y\",0000001\n";
  for (const std::string_view separator : {",", ";", "\t"}) {
    for (const std::string& bytes :
         testing::UntidyForms(testing::ReplaceAll(table, ",", separator))) {
      EXPECT_THAT(Positions(bytes), ElementsAre("a:1x1 classic 1", "b\":2x1 classic 64")) << bytes;
    }
  }
}

TEST(PositionList, TakesTheRulesFromAColumnOrAnOption) {
  const GameOptions alternating = {.rules = boxes::Rules::kAlternating};
  EXPECT_THAT(Positions("rules,drawn\nalternating,1000"), ElementsAre(":1x1 alternating 1"));
  EXPECT_THAT(Positions("1000", alternating), ElementsAre(":1x1 alternating 1"));
  EXPECT_THAT(Refusal([&] { Positions("rules,drawn\nclassic,1000", alternating); }),
              HasSubstr("line 2: the rules are classic, but --rules says alternating"));
}

TEST(PositionList, AFaultIsNamedWithItsLine) {
  const std::pair<std::string, std::string> faults[] = {
      {"000000001000\n1000", "line 2: found a 0 or 1 for 4 edges, but a 2x2 grid has 12"},
      {"drawn\n1.01E+11", "line 2: expected a 0 or 1 for each edge"},
      {"rows,drawn\n1,1000", "line 2: expected a number under \"columns\""},
      {"id,drawn\n\"a,1000", "line 2: a quote is not closed"},
      {"id,drawn\ncaf\xe9,1000", "line 2: the id \"caf\\xe9\" is not UTF-8"},
      {std::string(220, '0'), "line 1: a 10x10 grid has 220 edges, and export takes at most 64"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(Refusal([&] { Positions(fault.first); }), HasSubstr(fault.second));
  }
}

std::string Row(RowFormat format, std::optional<std::string_view> id,
                std::optional<PositionLabel> label) {
  std::string row;
  AppendPositionRow(format, id, {0b0001, 1, 1, boxes::Rules::kClassic}, label, row);
  return row;
}

TEST(Labels, AreCsvOrJsonLinesWithUnsolvedPositionsMarked) {
  const PositionLabel label = {-1, 0b1010};
  EXPECT_EQ(Row(RowFormat::kCsv, {}, label), "1,1,classic,1000,true,-1,1 3\n");
  EXPECT_EQ(Row(RowFormat::kCsv, "a", {}), "a,1,1,classic,1000,false,,\n");
  const std::string start = R"({"rows":1,"columns":1,"rules":"classic","drawn":"1000",)";
  EXPECT_EQ(Row(RowFormat::kJsonLines, {}, label),
            start + R"("solved":true,"margin":-1,"best_moves":[1,3]})" + '\n');
  EXPECT_EQ(Row(RowFormat::kJsonLines, {}, {}),
            start + R"("solved":false,"margin":null,"best_moves":null})" + '\n');
}

TEST(Labels, KeepTheUsersTextAsText) {
  using ::testing::StartsWith;
  EXPECT_THAT(Row(RowFormat::kCsv, "=SUM(\"a\",1)", {}), StartsWith(R"x("'=SUM(""a"",1)",1,)x"));
  EXPECT_THAT(Row(RowFormat::kCsv, "-12", {}), StartsWith("-12,1,"));
  EXPECT_THAT(Row(RowFormat::kJsonLines, "é\"\\\t", {}),
              StartsWith("{\"id\":\"é\\u0022\\u005c\\u0009\","));
}

TEST(PartialFile, TakesItsNameOnlyWhenFinishedAndResumesAtAWholeLine) {
  const testing::TempDirectory directory;
  const std::string path = directory.Write("out", "old\n");
  PartialFile(path, "job", false).Append("one\ntwo\nthr");
  EXPECT_EQ(text::ReadFile(path), "old\n");
  EXPECT_THAT(Refusal([&] { PartialFile(path, "job", false); }), HasSubstr("add --resume"));
  EXPECT_THAT(Refusal([&] { PartialFile(path, "other", true); }), HasSubstr("another export"));

  PartialFile file(path, "job", true);
  EXPECT_THAT(Refusal([&] { PartialFile(path, "job", true); }), HasSubstr("another run"));
  EXPECT_EQ(file.lines_kept(), 2U);
  file.Append("three\n");
  file.Finish();
  EXPECT_EQ(text::ReadFile(path), "one\ntwo\nthree\n");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory.path())), 1);
}

TEST(PartialFile, LeavesNothingWhenNothingWasWrittenAndReplacesOnlyFiles) {
  const testing::TempDirectory directory;
  EXPECT_EQ(PartialFile(directory.PathOf("out"), "job", true).lines_kept(), 0U);
  EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
  EXPECT_THAT(Refusal([&] { PartialFile(directory.path(), "job", false); }),
              HasSubstr("not a regular file"));
}

}  // namespace
}  // namespace pegbox::formats

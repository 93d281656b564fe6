#include <filesystem>

#include "client/cli/export/jobs/labels.h"
#include "client/cli/export/partial_file.h"
#include "server/base/text/csv_guard.h"
#include "server/base/text/file.h"
#include "tests/formats/untidy.h"
#include "tests/support/process.h"

namespace pegbox::client {
namespace {

using ::testing::HasSubstr;
using testing::Refusal;

std::string Row(RowFormat format, std::optional<std::string_view> id,
                const std::optional<PositionLabel>& label) {
  std::string row;
  const boxes::Position position = {
      {1, 1}, boxes::Rules::kClassic, boxes::EdgeSet::FromMask(0b0001)};
  AppendPosition(format, id, position, row);
  AppendLabel({format}, position, label, row);
  return row;
}

TEST(Labels, AreCsvOrJsonLinesWithUnsolvedPositionsMarked) {
  const PositionLabel label = {-1, boxes::EdgeSet::FromMask(0b1010)};
  EXPECT_EQ(Row(RowFormat::kCsv, {}, label), "1,1,classic,1000,true,-1,1 3\n");
  EXPECT_EQ(Row(RowFormat::kCsv, "a", {}), "a,1,1,classic,1000,false,,\n");
  const std::string start = R"({"rows":1,"columns":1,"rules":"classic","drawn":"1000",)";
  EXPECT_EQ(Row(RowFormat::kJsonLines, {}, label),
            start + R"("solved":true,"margin":-1,"best_moves":[1,3]})"
                    "\n");
  EXPECT_EQ(Row(RowFormat::kJsonLines, {}, {}),
            start + R"("solved":false,"margin":null,"best_moves":null})"
                    "\n");
}

TEST(Ids, AreCopiedToCsvExceptForFormulasAndControlCharacters) {
  const std::pair<std::string, std::string> cases[] = {
      {"", ""},
      {"-12", "-12"},
      {"+12", "+12"},
      {"2024\u201325 \u00a3\\", "2024\u201325 \u00a3\\"},
      {"a;b", "\"a;b\""},
      {" a", "\" a\""},
      {"two\n\"lines\"", "\"two\n\"\"lines\"\"\""},
      {"=SUM(\"a\",1)", R"x("'=SUM(""a"",1)")x"},
      {"=1", "\"'=1\""},
      {"@1", "\"'@1\""},
      {"-1+1", "\"'-1+1\""},
      {" \n=1", "\"' \n=1\""},
      {"\ta", "\"'\ta\""},
      {"\uff1d1", "\"'\uff1d1\""},
      {"a\x1b[2J\x7f\u009b", R"(a\x1b[2J\x7f\x9b)"},
      {"=\a", R"("'=\x07")"},
      {"'=1", R"("''=1")"},
      {R"(C:\x1b\x41)", R"(C:\x5cx1b\x41)"},
  };
  for (const auto& [id, wanted] : cases) {
    std::string field;
    text::AppendCsvField(id, field);
    EXPECT_EQ(field, wanted);
  }
}

TEST(Ids, AreJsonStringsWithNoControlCharacterLeftBare) {
  const std::pair<std::string, std::string> cases[] = {
      {"=é\"\\\t\n", R"("=é\"\\\t\n")"},
      {"\x1b\x7f\u009b", R"("\u001b\u007f\u009b")"},
  };
  for (const auto& [id, wanted] : cases) {
    std::string field;
    text::AppendJsonString(id, field);
    EXPECT_EQ(field, wanted);
  }
}

TEST(PartialFile, TakesItsNameOnlyWhenFinished) {
  const testing::TempDirectory directory;
  const std::string path = directory.Write("out", "old\n");
  {
    PartialFile file(path, false);
    file.Begin("job", 0);
    file.Append("one\ntwo\nthr");
  }
  EXPECT_EQ(text::ReadFile(path), "old\n");
  EXPECT_THAT(Refusal([&] { PartialFile(path, false); }), HasSubstr("add --resume"));

  PartialFile file(path, true);
  EXPECT_THAT([&] { PartialFile(path, true); },
              ::testing::Throws<Error>(::testing::Property(&Error::code, ErrorCode::kUnavailable)));
  EXPECT_EQ(file.earlier_job(), "job");
  file.Begin("job", 8);
  file.Append("three\n");
  file.Finish();
  EXPECT_EQ(text::ReadFile(path), "one\ntwo\nthree\n");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory.path())), 1);
}

TEST(PartialFile, LeavesNothingWhenNothingWasWrittenAndReplacesOnlyFiles) {
  const testing::TempDirectory directory;
  PartialFile(directory.PathOf("out"), true).Begin("job", 0);
  EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
  EXPECT_THAT(Refusal([&] { PartialFile(directory.path(), false); }),
              HasSubstr("not a regular file"));
}

}  // namespace
}  // namespace pegbox::client

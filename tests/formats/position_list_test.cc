#include "server/games/boxes/formats/position_list.h"

#include "server/base/text/decode.h"
#include "tests/formats/untidy.h"

namespace pegbox::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::Refusal;

std::vector<std::string> Positions(const std::string& bytes, const GameOptions& options = {}) {
  std::vector<text::LineEnd> line_ends;
  const std::string text = text::Decode(bytes, &line_ends);
  EXPECT_TRUE(IsPositionList(text));
  const PositionList list = ReadPositionList(text, options, line_ends);
  std::vector<std::string> lines;
  while (lines.size() < list.positions.size()) {
    const boxes::Position position = list.positions[lines.size()];
    lines.push_back(fmt::format("{}:{}x{} {} {}", list.ids.empty() ? "" : list.ids[lines.size()],
                                position.grid.rows(), position.grid.columns(), Name(position.rules),
                                position.drawn.mask()));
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
              HasSubstr("line 2: its rules are classic, and not alternating"));
}

TEST(PositionList, AFaultIsNamedWithItsLine) {
  const std::pair<std::string, std::string> faults[] = {
      {"000000001000\n1000", "line 2: found a 0 or 1 for 4 edges, but a 2x2 grid has 12"},
      {"drawn\n1.01E+11", "line 2: expected a 0 or 1 for each edge"},
      {"drawn\n101001110000.0", "a spreadsheet took them for a number"},
      {"rows,columns,drawn\n1.5,1,1000", "line 2: expected a number under \"rows\""},
      {"id,drawn\n\"a\nb\",1000\n\nc,10", "line 5: found a 0 or 1 for 2 edges"},
      {"id,drawn\n\"a,1000\n\"b\",0100", "line 2: a quote is not closed"},
      {"id,drawn\na", "line 2: the row has nothing under \"drawn\""},
      {"rows,drawn\n1,1000", "line 2: expected a number under \"columns\""},
      {"id,drawn\n\"a,1000", "line 2: a quote is not closed"},
      {"id,drawn\ncaf\xe9,1000", "line 2: the id \"caf\\xe9\" is not UTF-8"},
      {std::string(221, '0'), "line 1: no grid has 221 edges"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(Refusal([&] { Positions(fault.first); }), HasSubstr(fault.second));
  }
}

TEST(PositionList, ReadsSizesAsSpreadsheetsWriteThem) {
  for (const char* size : {"1.0;2.0", "1,00;2,00", "1.0E+00;0.2e1", "１;\u00a02", "\" 1\";+2"}) {
    EXPECT_THAT(Positions(fmt::format("rows;columns;drawn\n{};0000001", size)),
                ElementsAre(":1x2 classic 64"))
        << size;
  }
}

TEST(PositionList, ReadsEdgesWrittenAsANumberOnlyWhereNoDigitCanBeLost) {
  const std::string header = "rows,columns,drawn\n";
  EXPECT_THAT(Positions(header + "1.0,1.0,1000.0"), ElementsAre(":1x1 classic 1"));
  EXPECT_THAT(Refusal([&] { Positions(header + "1,1,100.0"); }), HasSubstr("for 3 edges"));
  EXPECT_THAT(Refusal([&] { Positions(header + "2,3,10000000000000000.0"); }),
              HasSubstr("as text"));
}

TEST(PositionList, KeepsIdsExactly) {
  const std::pair<std::string, std::string> ids[] = {
      {"2024–25", "2024–25"},
      {"第１局，Ａ", "第１局，Ａ"},
      {"a\u00a0b\u200b", "a\u00a0b\u200b"},
      {"007", "007"},
      {"\" two\r\n\r\nlines, \"\"x\"\" \"", " two\r\n\r\nlines, \"x\" "},
      {"  padded ", "padded"},
      {"5\" board", "5\" board"},
      {"\"a\rb\nc\"", "a\rb\nc"},
      {"＂a＂", "＂a＂"},
  };
  for (const auto& [written, id] : ids) {
    EXPECT_THAT(Positions("id,\"a\nnote\",drawn\n" + written + ",,1000\n\"next\",,0100"),
                ElementsAre(id + ":1x1 classic 1", "next:1x1 classic 2"));
  }
}

TEST(PositionList, AnIdKeepsItsOwnLineBreaksAfterThoseOfOtherFields) {
  EXPECT_THAT(
      Positions("note,id,drawn\r\n\r\n\"x\r\ny\",\"a\nb\",1000\r\n\"x\ny\",\"c\r\nd\",0100"),
      ElementsAre("a\nb:1x1 classic 1", "c\r\nd:1x1 classic 2"));
}

TEST(PositionList, ReadsQuotesAsPeopleTypeThem) {
  const std::pair<std::string, std::string> rows[] = {
      {R"("a,b" c,,1000)", "a,b c"},
      {R"("Best" game ,"x",1000)", "Best game"},
      {R"("a ""b""",5" board,1000)", R"(a "b")"},
  };
  for (const auto& [row, id] : rows) {
    EXPECT_THAT(Positions("id,note,drawn\n" + row), ElementsAre(id + ":1x1 classic 1")) << row;
  }
}

TEST(PositionList, ReadsATableTypedWithFullWidthCommas) {
  EXPECT_THAT(Positions("ｉｄ，drawn\nａ，１０００\n\u3000\nb,0100\n"),
              ElementsAre("ａ:1x1 classic 1", "b:1x1 classic 2"));
}

}  // namespace
}  // namespace pegbox::formats

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "server/base/error.h"
#include "server/games/pegs/formats/weights_text.h"
#include "server/games/pegs/rules/game.h"
#include "tests/pegs/cases.h"

namespace pegbox::pegs {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::StartsWith;

// The message with which `action` refuses its input.
template <typename Action>
std::string Refusal(Action action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::kInvalidArgument);
    return error.what();
  }
  return "accepted";
}

void ExpectSameJumps(const ShapeCase& test) {
  std::multiset<std::array<int, 3>> found;
  std::multiset<std::array<int, 3>> expected;
  for (const auto [from, over, to] : test.shape.jumps()) {
    found.insert({Index(from), Index(over), Index(to)});
  }
  for (const auto [from, over, to] : test.plain.jumps) expected.insert({from, over, to});
  EXPECT_EQ(test.shape.cell_count(), test.plain.cells);
  EXPECT_EQ(found, expected);
}

TEST(Shape, HasTheReferencesJumps) {
  for (const char* name : {"hex19", "triangle10", "triangle15", "triangle21", "english33",
                           "square1x1", "square5x8", "square40x1"}) {
    SCOPED_TRACE(name);
    ExpectSameJumps(NamedCase(name));
    EXPECT_EQ(Shape::Named(name).name(), name);
  }
  std::mt19937_64 random(1);
  for (int cells = 1; cells <= kMaxCells; ++cells) ExpectSameJumps(RandomCase(cells, random));
  EXPECT_EQ(Shape::Hex19().jumps().size(), 54);
}

TEST(Shape, RefusesOtherNames) {
  for (const char* name : {"", "hex", "HEX19", "square", "square3", "square3x", "square3x4x5",
                           "square-1x3", "squareRxC", "square99999999999x1"}) {
    EXPECT_THAT(Refusal([&] { Shape::Named(name); }), HasSubstr("the names are hex19, ")) << name;
  }
  EXPECT_EQ(Refusal([] { Shape::Named("square5x13"); }),
            "\"square5x13\" has 65 cells; a shape has 1 to 64");
  EXPECT_THAT(Refusal([] { Shape::Named("square0x7"); }), HasSubstr("has 0 cells"));
  EXPECT_THAT(Refusal([] { Shape::Named("square65536x65536"); }), HasSubstr("4294967296 cells"));
}

TEST(Shape, ReadsADrawingWhateverItsMarginsAndLineEnds) {
  const Shape shape = Shape::Drawn(Lattice::kHexagonal, "\r\n     #\r\n    . #  \r   # . .\n\n");
  EXPECT_THAT(
      std::vector(shape.points().begin(), shape.points().end()),
      ElementsAre(Point{0, 2}, Point{1, 1}, Point{1, 3}, Point{2, 0}, Point{2, 2}, Point{2, 4}));
  EXPECT_EQ(shape.jumps().size(), 6);
}

TEST(Shape, HasNoJumpAcrossAGap) {
  EXPECT_TRUE(Shape::Drawn(Lattice::kSquare, ".. ..\n..\n\n..").jumps().empty());
}

TEST(Shape, SaysWhereADrawingIsWrong) {
  const auto refusal = [](Lattice lattice, const std::string& drawing) {
    return Refusal([&] { Shape::Drawn(lattice, drawing); });
  };
  EXPECT_THAT(refusal(Lattice::kSquare, "...\n.o."),
              StartsWith("line 2, character 2: \"o\" is not"));
  EXPECT_THAT(refusal(Lattice::kSquare, "\t..."), StartsWith("line 1, character 1: \"\\t\""));
  EXPECT_THAT(refusal(Lattice::kSquare, " \n "), HasSubstr("no cells"));
  EXPECT_THAT(refusal(Lattice::kSquare, std::string(65, '.')), HasSubstr("at most 64 cells"));
  EXPECT_THAT(refusal(Lattice::kSquare, "." + std::string(200, '\n') + "."), HasSubstr("span"));
  EXPECT_THAT(refusal(Lattice::kHexagonal, "..."),
              StartsWith("line 1, character 2: the cell is off"));
  EXPECT_THAT(refusal(Lattice::kHexagonal, ". .\n. ."), StartsWith("line 2, character 1"));
}

TEST(Board, IsReadWithOrWithoutRows) {
  const Shape shape = Shape::Hex19();
  for (const char* text :
       {"#../..../...../..../.##", "#................##", "#................##\n",
        "#../..../...../..../.##/", "  # . .\r\n . . . .\r\n. . . . .\r\n\r\n\t....\r. # #\n"}) {
    EXPECT_EQ(shape.ParseBoard(text), Board{0b110'0000'0000'0000'0001}) << text;
  }
  EXPECT_EQ(shape.Format({0b110'0000'0000'0000'0001}), "#../..../...../..../.##");
}

TEST(Board, RefusalsShowTheFaultAndTheForm) {
  const auto refusal = [](const std::string& text) {
    return Refusal([&] { Shape::Hex19().ParseBoard(text); });
  };
  EXPECT_EQ(refusal("###"),
            "found 3 cells, but shape hex19 has 19, as in \"###/####/#####/####/###\"");
  EXPECT_THAT(refusal(""), StartsWith("found 0 cells"));
  EXPECT_THAT(refusal(std::string(100, '#')), StartsWith("found 100 cells"));
  EXPECT_THAT(refusal("###/#####/####/####/###"),
              StartsWith("row 2: found 5 cells, but shape hex19 has 4"));
  EXPECT_THAT(refusal("#######/############"), StartsWith("found 2 rows, but shape hex19 has 5"));
  EXPECT_EQ(refusal("##o"), "character 3 is \"o\"; a cell is '#' (a peg) or '.' (empty)");
  EXPECT_THAT(refusal("#\u00e9#"), StartsWith("character 2 is \"\u00e9\";"));
}

TEST(Board, MasksAndCellNumbersAreChecked) {
  const Shape shape = Shape::Hex19();
  EXPECT_EQ(shape.BoardOfMask((1 << 19) - 1), shape.FullBoard());
  EXPECT_THAT(Refusal([&] { shape.BoardOfMask(1 << 19); }), HasSubstr("has bit 19 set"));
  EXPECT_EQ(Index(shape.CellNumbered(19)), 18);
  EXPECT_THAT(Refusal([&] { shape.CellNumbered(0); }), HasSubstr("numbered 1 to 19"));
  EXPECT_THAT(Refusal([&] { shape.CellNumbered(20); }), HasSubstr("no cell 20"));
}

TEST(Weights, AreChecked) {
  EXPECT_EQ(Weights(std::vector{kMaxWeight, -kMaxWeight}).size(), 2);
  EXPECT_THAT(Refusal([] {
                return Weights(std::vector{1, -kMaxWeight - 1});
              }),
              StartsWith("weights[1]: -10000001 is out of range"));
  EXPECT_THAT(Refusal([] { return Weights(std::vector(65, 1)); }), StartsWith("weights: found 65"));
  EXPECT_THAT(Refusal([] { return Game(Shape::Hex19(), Rules::kJumpsOnly, Weights::Unit(18)); }),
              StartsWith("found 18 weights, but shape hex19 has 19 cells"));
}

TEST(Weights, AreReadAsPeopleWriteThem) {
  for (const char* text :
       {"3 -20 100 500 0", "3,-20,100,500,0\n", "3, -20, 100, 500, 0,", "3;-20;100;500;0;;",
        "3\t-20\r\n\r\n100\r500 0  ", "+3 \u221220\u00a0100\u3000500 -0", "3 -20/100 500/0",
        "\ufeffWeights for level 2\n3 -20 100 500 0", "2026 weights\n3\n-20\n100\n500\n0",
        "a,b,c\n3,-20,100\n500,0,", "[3, -20, 100, 500, 0]", "3.0 -20.00 100 500 0.0",
        "3.00E+00,-2.00E+01,1.00E+02,5.00E+02,0.00E+00", "3. -20.0000 1e2 5.000000e+02 0.000",
        "# level: 2\n# cells: 5\n3 -20 100 500 0", "\"3\",\"-20\",\"100\",\"500\",\"0\""}) {
    const Weights weights = ParseWeights(text);
    EXPECT_THAT(std::vector(weights.values().begin(), weights.values().end()),
                ElementsAreArray({3, -20, 100, 500, 0}))
        << text;
  }
}

TEST(Weights, SkipASpreadsheetsPadding) {
  for (const char* text :
       {"1,2,\n3,4,5\n6,7,", ",,,,\n,1,2,,\n,3,4,5,\n,6,7,,", "1;2;;\n3;4;5;\n6;7;;",
        "1\t2\t\n3\t4\t5\n6\t7\t", "Level,,two\n1,2,\"\"\n3,4,5\n6,7,\"\"",
        ",1,,2,\n3,,4,,5\n,6,,7,", "[[1,2,],[3,4,5,],[6,7,]]", "1,2,/,3,4,5,/,6,7",
        "1,\t\t2,\t3 \t\t4 5 6 7"}) {
    EXPECT_EQ(ParseWeights(text), Weights(std::vector{1, 2, 3, 4, 5, 6, 7})) << text;
  }
}

TEST(Weights, RefusalsNameTheLineAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"1 2\n1,000 3", "line 2: \"1,000\" could be one number or several"},
      {"1,5;2,5", "line 1: \"1,5\" could be one number"},
      {"7, -1,250,000", "line 1: \"-1,250,000\" could be one number"},
      {"1,2,3\n1,000,2", "line 2: \"000\" could be the end of a longer number"},
      {"1\u00a0000", "line 1: \"000\" could be the end"},
      {"1.5\n2", "line 1: \"1.5\" is not a whole number"},
      {"1.25E+01", "line 1: \"1.25E+01\" is not a whole number"},
      {"1,2E+01;3", "line 1: \"1,2E+01\" could be one number"},
      {"1E+08", "line 1: \"1E+08\" is out of range"},
      {"1 2 inf", "line 1: \"inf\" is not a whole number"},
      {"3.000", "line 1: \"3.000\" is not a whole number"},
      {"9 2 x\n3 3 7", "line 1: \"x\" is not a whole number"},
      {"title\r\rmore words", "line 3: \"more\" is not a whole number"},
      {"1 2 +-3", "line 1: \"+-3\" is not a whole number"},
      {"1 2 - 3", "line 1: \"-\" is not a whole number"},
      {"1\n10000001", "line 2: \"10000001\" is out of range"},
      {"99999999999999999999", "line 1: \"99999999999999999999\" is out of range"},
      {"1,,2", "line 1: column 2 is empty"},
      {"1,2,3,,\n,4,5, ,7", "line 2: column 4 is empty"},
      {"1;2\n3;;;4", "line 2: column 2 is empty"},
      {"1\t2\t\t4", "line 1: column 3 is empty"},
      {R"("1","","3")", "line 1: column 2 is empty"},
      {",1,,2,\n3,,,,5", "line 2: column 3 is empty"},
      {"only a title\n", "found no weights"},
      {"", "found no weights"},
      {fmt::format("{}", fmt::join(std::vector(65, 1), "\n")), "line 65: more than 64 weights"},
      {std::string(2 << 20, ' '), "a list of weights may take at most"}};
  for (const auto& test : cases) {
    EXPECT_THAT(Refusal([&] { ParseWeights(test.first); }), StartsWith(test.second));
  }
}

TEST(Game, KeysAreEqualExactlyWhenTablesAre) {
  const Shape line = Shape::Named("square1x4");
  const Weights unit = Weights::Unit(4);
  const std::set keys = {Game(line, Rules::kJumpsOnly, unit).Key(),
                         Game(line, Rules::kFreeRemoval, unit).Key(),
                         Game(line, Rules::kJumpsOnly, unit, Board{0}).Key(),
                         Game(line, Rules::kJumpsOnly, unit, Board{1}).Key(),
                         Game(line, Rules::kJumpsOnly, Weights(std::vector{1, 1, 1, 2})).Key(),
                         Game(Shape::Named("square2x2"), Rules::kJumpsOnly, unit).Key()};
  EXPECT_EQ(keys.size(), 6);
  EXPECT_EQ(Game(Shape::Drawn(Lattice::kHexagonal, "# # # #"), Rules::kJumpsOnly, unit).Key(),
            Game(line, Rules::kJumpsOnly, unit).Key());
}

TEST(Game, ReplaysOnlyLegalMoves) {
  const Shape line = Shape::Named("square1x4");
  const auto cell = [&](int number) { return line.CellNumbered(number); };
  const Weights weights(std::vector{1, 20, 300, 4000});
  const Game free(line, Rules::kFreeRemoval, weights);
  const std::vector<Move> moves = {
      {cell(3)}, {cell(1), cell(2), cell(3)}, {cell(4), cell(3), cell(2)}};

  const std::optional<Outcome> outcome = free.Replay(line.FullBoard(), moves);
  ASSERT_TRUE(outcome);
  EXPECT_EQ(line.Format(outcome->board), ".#..");
  EXPECT_EQ(outcome->score, 320);
  EXPECT_FALSE(Game(line, Rules::kJumpsOnly, weights).Replay(line.FullBoard(), moves));
  EXPECT_FALSE(free.Replay(line.FullBoard(), std::span(moves).subspan(1)));
  EXPECT_FALSE(free.Replay(line.ParseBoard("##.."), std::vector{Move{cell(1), cell(2), cell(4)}}));
}

}  // namespace
}  // namespace pegbox::pegs

#include <gmock/gmock.h>

#include <random>

#include "client/pictures/boxes.h"
#include "client/pictures/pegs.h"
#include "client/pictures/svg.h"
#include "server/games/boxes/formats/saved_game.h"
#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::pictures {
namespace {

using boxes::Edge;
using formats::GameRecord;
using ::testing::HasSubstr;

GameRecord OneBoxWon() {
  return formats::ReadGame("1-2 4-5 1-4 2-5", formats::FormatNamed("pairs"),
                           {.grid = boxes::Grid(1, 2), .rules = boxes::Rules::kClassic});
}

const Leads kLeads = {{Edge{1}, 2}, {Edge{3}, 0}, {Edge{6}, -12}};

int Count(const std::string& text, std::string_view part) {
  int count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST(BoxesPicture, ShowsDotsEdgesOwnersAndLeads) {
  EXPECT_EQ(DrawPosition(OneBoxWon()).Render(false),
            "Dots and Boxes 1x2, classic rules\n"
            "Score: first (A) 0, second (B) 1; second to move\n"
            "\n"
            " 1-----2     3\n"
            " |  B  |\n"
            " 4-----5     6\n");
  EXPECT_EQ(DrawLeads(OneBoxWon(), kLeads).Render(false),
            " o-----o +2* o\n"
            " |  B  |    -12\n"
            " o-----o  0  o\n");
}

TEST(BoxesPicture, ReadsBackAsTheSamePositionOnEveryGrid) {
  std::mt19937 random(1);
  for (int size = 0; size < boxes::kMaxBoxes; ++size) {
    const boxes::Grid grid(size / 10 + 1, size % 10 + 1);
    GameRecord record({grid, size % 3 == 0 ? boxes::Rules::kAlternating : boxes::Rules::kClassic});
    for (const Edge edge : grid.edges()) {
      if (static_cast<int>(random() % 8) < size % 9) record.Play(edge);
    }
    const std::string text = DrawPosition(record).Render(false);
    const GameRecord read = ReadGame(text, formats::RecogniseFormat(text, {}), {});
    EXPECT_TRUE(read.now().position() == record.now().position()) << text;
    EXPECT_EQ(ScoreLine(read.now()), ScoreLine(record.now()));
    EXPECT_EQ(read.owners(), record.owners());
  }
}

TEST(BoxesPicture, AsSvgHasEveryEdgeDotAndLead) {
  const std::string svg = PositionSvg(OneBoxWon(), kLeads, "The caption");
  EXPECT_EQ(Count(svg, "stroke-width=\"6\""), 4);
  EXPECT_EQ(Count(svg, "stroke-width=\"2\""), 3);
  EXPECT_EQ(Count(svg, "<circle"), 6 + 3);
  for (const char* text : {">B<", ">+2<", ">-12<", ">The caption<"}) EXPECT_EQ(Count(svg, text), 1);
}

class PegsPicture : public ::testing::Test {
 protected:
  const pegs::Shape shape_ = pegs::Shape::Drawn(pegs::Lattice::kHexagonal, " . .\n. . .");
  const pegs::Game game_ = {shape_, pegs::Rules::kFreeRemoval, pegs::ParseWeights("1 2 3 -40 5"),
                            pegs::Board{0b10000}};
  const pegs::Board board_ = {0b01101};
  const std::vector<Step> steps_ = Steps(
      game_, board_,
      std::vector<pegs::Move>{{pegs::Cell{0}}, {pegs::Cell{2}, pegs::Cell{3}, pegs::Cell{4}}});
};

TEST_F(PegsPicture, ShowsPegsGoalCellsAndWeights) {
  EXPECT_EQ(DrawBoard(game_, board_).Render(false),
            "Peg solitaire on a custom shape, free-removal rules\n"
            "\n"
            "Pegs     Goal     Cells    Weights\n"
            " # .      . .      1 2         1   2\n"
            "# # .    . . #    3 4 5      3 -40   5\n");
}

TEST_F(PegsPicture, ShowsASolutionStepByStep) {
  EXPECT_THAT(DrawSteps(shape_, steps_).Render(false),
              ::testing::EndsWith("1. remove 1         2. 3 over 4 to 5\n"
                                  "+0, total 0         -40, total -40\n"
                                  " x .                 . .\n"
                                  "# # .               o x @\n"));
  const std::string svg = SolutionSvg(game_, board_, steps_, "");
  EXPECT_EQ(Count(svg, "<circle"), 3 * 5);
  EXPECT_THAT(svg, HasSubstr(">2. 3 over 4 to 5<"));
}

TEST(Canvas, ColoursOnlyWhenAskedAndResetsAtEachLineEnd) {
  Canvas canvas;
  canvas.Put(0, 1, "ab", Ink::kGood);
  canvas.PutRight(1, 1, "cd");
  EXPECT_EQ(canvas.Render(false), " ab\ncd\n");
  EXPECT_EQ(canvas.Render(true), " \x1b[0;1;32mab\x1b[0m\ncd\n");
}

TEST(Canvas, WrapsPanelsAtEightyColumns) {
  Canvas panel;
  panel.Put(0, 0, std::string(38, 'x'));
  const Canvas all = SideBySide(std::vector(3, panel));
  EXPECT_EQ(all.width(), 80);
  EXPECT_EQ(all.height(), 3);
}

TEST(Svg, KeepsTextAsText) {
  EXPECT_THAT(Svg(1, 1, "<a>&").Finish(), HasSubstr("<title>&#60;a&#62;&#38;</title>"));
}

}  // namespace
}  // namespace pegbox::pictures

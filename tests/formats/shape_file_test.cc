#include "server/games/pegs/formats/shape_file.h"

#include "server/base/text/decode.h"
#include "tests/formats/untidy.h"

namespace pegbox::formats {
namespace {

using pegs::Lattice;
using pegs::Shape;
using ::testing::HasSubstr;

void ExpectReadAs(const std::string& file, std::string_view drawing,
                  Lattice lattice = Lattice::kSquare) {
  SCOPED_TRACE(file);
  const std::string read = ReadShapeFile(text::Decode(file), lattice);
  const Shape shape = Shape::Drawn(lattice, read);
  const Shape expected = Shape::Drawn(lattice, drawing);
  EXPECT_TRUE(std::ranges::equal(shape.points(), expected.points())) << read;
  EXPECT_EQ(shape.ParseBoard(read), expected.ParseBoard(drawing));
}

TEST(ShapeFile, SpacesThatSpreadTheCellsOutAreLayout) {
  for (const char* file : {"  # #\n# . # #\n#     #\n", "     # #\r\n   # . # # \r\n   #     #",
                           "  # #/# . # #/#     #", "   #  #\n#  .  #  #\n#        #\n",
                           "\t  # #\n\t# . # #\n\t#     #\n",
                           "\u3000\u3000＃\u3000＃\n＃\u3000．\u3000＃\u3000＃\n#\u00a0    #\n"}) {
    ExpectReadAs(file, " ##\n#.##\n#  #");
  }
  ExpectReadAs("  #   #\n#   .   #\n", " # #\n# . #", Lattice::kHexagonal);
}

TEST(ShapeFile, OtherSpacesAreGaps) {
  for (const char* file : {"## #\n# .#", "#   #\n#   .", "#\n  #", "###\n# #\n###", "#  #    #"}) {
    ExpectReadAs(file, file);
  }
  for (const char* file : {" # #\n# . #", "# # #", "#   #"}) {
    ExpectReadAs(file, file, Lattice::kHexagonal);
  }
  EXPECT_TRUE(Shape::Drawn(Lattice::kSquare, "# # .").jumps().empty());
}

TEST(ShapeFile, ReadsThePegsPanelOfAWholeAnswer) {
  ExpectReadAs(
      "Peg solitaire on a custom shape, jumps-only rules\n\n"
      "Pegs     Cells\n  # #      1 2\n\n# # .    3 4 5\n\nBest score: 1\n",
      " ##\n\n##.");
}

TEST(ShapeFile, SpacedRowsThatDoNotLineUpKeepTheirGapsAndGetANotice) {
  ExpectReadAs("# #\n #\n #\n .", "# #\n #\n #\n .");
  std::string notice;
  ReadShapeFile("# # #\n  # #\n", Lattice::kSquare, &notice);
  EXPECT_EQ(notice, "");
  ReadShapeFile("# # #\n # #\n", Lattice::kSquare, &notice);
  EXPECT_THAT(notice, HasSubstr("line 2: the cells have spaces between them, but do not line up"));
}

}  // namespace
}  // namespace pegbox::formats

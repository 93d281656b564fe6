// The shipped books against published values, the rules, and the search where that is quick.
#include "tests/boxes/books.h"

#include <filesystem>

#include "tests/boxes/known_positions.h"

namespace pegbox::boxes {
namespace {

// With 2 inner edges and all 16 of the border.
constexpr int kDeepestLevel = 18;

TEST_F(BooksTest, AreSoundAndFitTheirRoom) {
  uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(PEGBOX_BOOKS)) {
    bytes += file.file_size();
  }
  EXPECT_LE(bytes, 8 * kMiB);
  Worker worker;
  for (const TableFile* book : files) book->Verify(worker);
  EXPECT_GE(book_4x4.header().extent.MaxDrawnEdges(), 9);
  EXPECT_GE(book_3x5.header().extent.MaxDrawnEdges(), 8);
}

// The empty grids and the openings are David Wilson's. The two starts were computed by a program
// that was written apart from pegbox.
TEST_F(BooksTest, HaveTheKnownValues) {
  struct Known {
    Grid grid;
    int empty;
    int icelandic;
    int swedish;
  };
  for (const auto& [grid, empty, icelandic, swedish] :
       {Known{{4, 4}, 0, 4, 0}, Known{{3, 5}, -1, -1, 5}, Known{{5, 3}, -1, -1, 5}}) {
    const Position start = {grid, Rules::kClassic};
    EXPECT_EQ(books.Margin(start), empty);
    for (const Edge opening : grid.edges()) EXPECT_EQ(books.Margin(start.After(opening)), -empty);
    EXPECT_EQ(books.Margin(IcelandicStart(grid)), icelandic);
    EXPECT_EQ(books.Margin(SwedishStart(grid)), swedish);
  }
}

// This ties the first levels, which take seconds to search, to those that the search checks.
TEST_F(BooksTest, EachMarginIsThatOfTheBestMove) {
  for (const TableFile* book : files) {
    for (int drawn = 0; drawn < book->header().extent.MaxDrawnEdges(); ++drawn) {
      for (int i = 0; i < 20; ++i) {
        const Position position = HeldPosition(book->header().grid, drawn);
        int best = -kMaxBoxes;
        for (const Edge move : position.Undrawn()) {
          best = std::max(best, MarginOfMove(position.rules, position.BoxesWonBy(move),
                                             books.Margin(position.After(move)).value()));
        }
        EXPECT_EQ(books.Margin(position), best) << Describe(position);
      }
    }
  }
}

TEST_F(BooksTest, AgreeWithTheSearchOnTheirLaterLevels) {
  for (const Grid& grid : {Grid(4, 4), Grid(5, 3)}) {
    for (int drawn = 8; drawn <= kDeepestLevel; ++drawn) ExpectSearchAgrees(grid, drawn, 3);
  }
}

}  // namespace
}  // namespace pegbox::boxes

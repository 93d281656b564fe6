// The shipped books against the search on every level, the first ones included.
#include "tests/boxes/books.h"

namespace pegbox::boxes {
namespace {

TEST_F(BooksTest, AgreeWithTheSearchOnEveryLevel) {
  for (const Grid& grid : {Grid(4, 4), Grid(3, 5)}) {
    // Going backwards, each search gains from those before it.
    for (int drawn = 18; drawn >= 0; --drawn) ExpectSearchAgrees(grid, drawn, drawn < 6 ? 2 : 12);
  }
}

}  // namespace
}  // namespace pegbox::boxes

// The shipped books, and their check against the search.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "server/base/units.h"
#include "server/games/boxes/search/search.h"
#include "server/games/boxes/table/file/reader.h"
#include "server/games/boxes/table/file/table_file.h"
#include "tests/boxes/positions.h"

namespace pegbox::boxes {

class BooksTest : public ::testing::Test {
 protected:
  // Compares random positions of the books with this many edges drawn.
  void ExpectSearchAgrees(const Grid& grid, int drawn, int count) {
    Worker worker;
    for (int i = 0; i < count; ++i) {
      const Position position = HeldPosition(grid, drawn);
      EXPECT_EQ(books.Margin(position), Search(transpositions, worker).Margin(position))
          << Describe(position);
    }
  }

  // The books must hold some position with this many edges.
  Position HeldPosition(const Grid& grid, int drawn) {
    while (true) {
      Position position = {grid, Rules::kClassic};
      for (int tries = 0; tries < 200 && position.drawn.size() < drawn; ++tries) {
        const Position after = position.After(RandomMove(position, false, random));
        if (books.Holds(after)) position = after;
      }
      if (position.drawn.size() == drawn) return position;
    }
  }

  const TableFile book_4x4{PEGBOX_BOOKS "/4x4-classic.table"};
  const TableFile book_3x5{PEGBOX_BOOKS "/3x5-classic.table"};
  const std::array<const TableFile*, 2> files = {&book_4x4, &book_3x5};
  TableFileReader books{files};
  Transpositions transpositions{512 * kMiB};
  std::mt19937 random{1};
};

}  // namespace pegbox::boxes

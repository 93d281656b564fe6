// The shipped books against the search on every level, the first ones included.
#include <vector>

#include "server/engine/scheduling/scheduler.h"
#include "tests/boxes/books.h"

namespace pegbox::boxes {
namespace {

TEST_F(BooksTest, AgreeWithTheSearchOnEveryLevel) {
  constexpr int kFirstQuickLevel = 8;
  for (const Grid& grid : {Grid(4, 4), Grid(3, 5)}) {
    for (int drawn = kFirstQuickLevel; drawn <= 18; ++drawn) ExpectSearchAgrees(grid, drawn, 12);

    // The first levels take up to minutes each, so they get one line of play and two cores. Going
    // backwards along it, each search gains from the one before.
    std::vector<Position> line = {{grid, Rules::kClassic}};
    while (line.size() < kFirstQuickLevel) {
      line.push_back(line.back().After(RandomMove(line.back(), false, random)));
    }
    engine::Scheduler(2).Run({}, [&](engine::Job& job) {
      job.Checkpoint();
      for (; !line.empty(); line.pop_back()) {
        EXPECT_EQ(books.Margin(line.back()), Search(transpositions, job).Margin(line.back()))
            << Describe(line.back());
      }
    });
  }
}

}  // namespace
}  // namespace pegbox::boxes

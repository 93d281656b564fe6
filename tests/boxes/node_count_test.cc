// The search's signature: how many nodes it expands on fixed positions, on one thread.
//
// Lost pruning or a worse order of moves leaves every margin right, so no other test sees it. The
// counts are the same on every machine. They record what the search does, and are not proven: a
// change that is meant to alter them updates them here, and its commit says why.
#include <gtest/gtest.h>

#include "server/games/boxes/search/search.h"
#include "tests/boxes/known_positions.h"

namespace pegbox::boxes {
namespace {

uint64_t NodesToSolve(const Position& position, size_t table_bytes = size_t{64} << 20) {
  Transpositions transpositions(table_bytes);
  Worker worker;
  Search search(transpositions, worker);
  search.Margin(position);
  return search.nodes();
}

TEST(BoxesNodeCount, Openings) {
  EXPECT_EQ(NodesToSolve({Grid(3, 3), Rules::kClassic}), 22916);
  EXPECT_EQ(NodesToSolve({Grid(2, 4), Rules::kClassic}), 7128);
  EXPECT_EQ(NodesToSolve({Grid(2, 4), Rules::kAlternating}), 85527);
  EXPECT_EQ(NodesToSolve(SwedishStart(Grid(4, 4))), 1186);
}

TEST(BoxesNodeCount, ChainsAndLoopsOfLargerGrids) {
  std::mt19937 random(1);
  EXPECT_EQ(NodesToSolve(RandomPosition(Grid(5, 5), Rules::kClassic, 36, true, random)), 510);
  EXPECT_EQ(NodesToSolve(RandomPosition(Grid(6, 6), Rules::kClassic, 46, true, random)), 593);
  EXPECT_EQ(NodesToSolve(RandomEndgame(Grid(9, 9), random)), 415);
}

TEST(BoxesNodeCount, WithAFullTable) {
  EXPECT_EQ(NodesToSolve({Grid(3, 3), Rules::kClassic}, size_t{64} << 10), 69602);
}

}  // namespace
}  // namespace pegbox::boxes

// Search against the reference on boards so full that it solves the relaxation at most nodes.
#include <gtest/gtest.h>

#include "server/games/pegs/analysis/solver.h"
#include "tests/pegs/cases.h"
#include "tests/support/workers.h"

namespace pegbox::pegs {
namespace {

TEST(PegSearch, MatchesTheReferenceOnCrowdedBoards) {
  std::mt19937_64 random(1);
  for (const ShapeCase& shape : {NamedCase("hex19"), NamedCase("triangle21"),
                                 NamedCase("square4x5"), RandomCase(21, random)}) {
    const int cells = shape.plain.cells;
    for (const GameCase& test : GamesOn(shape, random)) {
      const std::vector<int> expected = plain::PegTable(test.plain);
      Worker alone;
      testing::HelpedWorker helped(1 + static_cast<int>(random() % 20));
      Worker& worker = random() % 2 == 0 ? alone : helped;
      Solver solver(test.game, {.scratch_bytes = 32 << 20}, worker);
      for (int i = 0; i < 24; ++i) {
        const Board board = RandomBoard(cells, cells - i % 6, random);
        ASSERT_EQ(solver.Score(board), FromPlain(expected[board.pegs]))
            << test.Describe() << ", board " << shape.shape.Format(board);
      }
    }
  }
}

}  // namespace
}  // namespace pegbox::pegs

#include <gmock/gmock.h>

#include "server/base/error.h"
#include "server/games/boxes/rules/game.h"
#include "tests/boxes/positions.h"

namespace pegbox::boxes {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Grid, NumbersEdgesAsTheReferenceDoesOnEverySize) {
  for (int size = 0; size < kMaxBoxes; ++size) {
    const Grid grid(size / kMaxGridSide + 1, size % kMaxGridSide + 1);
    const plain::BoxesGame expected(grid.rows(), grid.columns(), true);
    ASSERT_EQ(grid.edges().size(), static_cast<int>(expected.drawn.size()));
    for (const Edge edge : grid.edges()) {
      const auto [from, to] = grid.DotsOf(edge);
      ASSERT_LT(from, to);
      ASSERT_EQ(expected.EdgeBetween(from, to), Index(edge)) << grid.Name();
      ASSERT_EQ(grid.EdgeBetween(to, from), edge) << grid.Name();
    }
  }
}

TEST(Grid, NamesWhatIsWrong) {
  const Grid grid(3, 3);
  const auto refuses = [](const char* text) { return ThrowsMessage<Error>(HasSubstr(text)); };
  EXPECT_THAT([&] { grid.EdgeBetween(4, 5); },
              refuses("dots 4 and 5 are not adjacent on a 3x3 grid (dots are numbered 1 to 16"));
  EXPECT_THAT([&] { grid.EdgeBetween(6, 6); }, refuses("not adjacent"));
  EXPECT_THAT([&] { grid.EdgeBetween(13, 17); }, refuses("dot 17 does not exist"));
  EXPECT_THAT([&] { grid.EdgeBetween(0, 1); }, refuses("dot 0 does not exist"));
  EXPECT_THAT([&] { grid.EdgeNumbered(24); }, refuses("edges are numbered 0 to 23"));
  EXPECT_THAT([&] { grid.EdgesOfMask(1 << 24); }, refuses("bit 24"));
  EXPECT_THAT([] { Grid(0, 3); }, refuses("0x3"));
  EXPECT_THAT([] { Grid(3, 11); }, refuses("1x1 to 10x10"));
}

TEST(Game, KeepsScoreAndTurnAsTheReferenceDoes) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Grid grid(trial / 10 + 1, trial % 10 + 1);
    const Rules rules = kBothRules[random() % 2];
    Game game(grid, rules);
    plain::BoxesGame expected(grid.rows(), grid.columns(), rules == Rules::kClassic);
    while (!game.IsOver()) {
      ASSERT_EQ(static_cast<int>(game.to_move()), expected.mover);
      const Edge move = RandomMove(game.position(), false, random);
      ASSERT_EQ(game.Play(move), expected.Play(Index(move)));
    }
    EXPECT_EQ(game.position().UndrawnCount(), 0);
    EXPECT_EQ(game.scores(), (Scores{expected.scores[0], expected.scores[1]}));
  }
}

TEST(Game, RefusesARepeatedEdge) {
  Game game(Grid(1, 1), Rules::kClassic);
  game.Play(Edge{0});
  EXPECT_THAT([&] { game.Play(Edge{0}); }, ThrowsMessage<Error>(HasSubstr("already drawn")));
  EXPECT_EQ(game.to_move(), Player::kSecond);
}

TEST(Game, TakesOnlyScoresThatFitTheClosedBoxes) {
  const Position one_closed = FromText(Grid(1, 2), Rules::kClassic, "1010110");
  const auto start = [&](int64_t first, int64_t second, bool ignore) {
    return Game(one_closed.grid, one_closed.rules,
                {one_closed.drawn, first, second, Player::kFirst, ignore});
  };
  EXPECT_EQ(start(0, 1, false).FinalScores(1), (Scores{1, 1}));
  EXPECT_EQ(start(0, 0, true).FinalScores(-1), (Scores{0, 1}));
  EXPECT_THROW(start(0, 0, false), Error);
  EXPECT_THROW(start(2, -1, false), Error);
  EXPECT_THROW(start(-1, 2, false), Error);
  EXPECT_THROW(start(1, 0, true), Error);
}

}  // namespace
}  // namespace pegbox::boxes

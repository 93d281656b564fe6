// Analyses and reviews that run out of time: whatever they say is true, and it only gets tighter.
#include "server/games/boxes/analysis/analyze.h"

#include <gtest/gtest.h>

#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/review/review.h"
#include "tests/boxes/known_positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

constexpr int kAllTheTime = 1 << 30;

// A game in which the closed boxes count for nobody.
Game GameAt(const Position& position, Player to_move = Player::kFirst) {
  return {position.grid,
          position.rules,
          {.drawn = position.drawn, .to_move = to_move, .ignore_closed_boxes = true}};
}

bool Holds(const Outlook& outlook, int lead) {
  return outlook.lowest_lead <= lead && lead <= outlook.highest_lead;
}

class AnalyzeTest : public ::testing::Test {
 protected:
  // One call, which runs out of time after so many checkpoints.
  Analysis Call(const Game& game, int checkpoints, bool with_move_outlooks = true,
                size_t scratch_bytes = 0) {
    auto worker = testing::OutOfTimeAfter(checkpoints);
    Solver solver({.transpositions = &transpositions_,
                   .scratch_bytes = scratch_bytes,
                   .recent_analyses = &recent_},
                  worker);
    return Analyze(game, GuessMove(game.position()), with_move_outlooks, solver);
  }

  Transpositions transpositions_{size_t{64} << 20};
  RecentAnalyses recent_;
  std::mt19937 random_{9};
};

TEST_F(AnalyzeTest, ProvenLineIsOptimal) {
  size_t edges = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const Position position = RandomPosition(Grid(3, 4), kBothRules[trial % 2], 17, true, random_);
    const plain::BoxesTable table = PlainTable(position);
    uint64_t state = 0;
    for (const Edge move : Call(GameAt(position), kAllTheTime, false).line) {
      const auto bit = static_cast<int>(std::ranges::find(table.undrawn(), Index(move)) -
                                        table.undrawn().begin());
      ASSERT_EQ(table.MarginOfMove(state, bit), table.Margin(state)) << Describe(position);
      state |= uint64_t{1} << bit;
      ++edges;
    }
  }
  EXPECT_GT(edges, 20 * 4);
}

TEST_F(AnalyzeTest, EveryBoundHoldsWheneverTheTimeEnds) {
  int unproven = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const Position position = RandomPosition(Grid(3, 3 + trial % 2), kBothRules[trial / 2 % 2], 18,
                                             trial % 3 != 0, random_);
    const int sign = trial / 4 % 2 == 0 ? 1 : -1;
    const Game game = GameAt(position, sign > 0 ? Player::kFirst : Player::kSecond);
    const plain::BoxesTable table = PlainTable(position);
    const auto margin_of = [&](Edge move) {
      const auto& edges = table.undrawn();
      return table.MarginOfMove(
          0, static_cast<int>(std::ranges::find(edges, Index(move)) - edges.begin()));
    };
    for (const int checkpoints : {0, 1, 2, 4, 8, kAllTheTime}) {
      const auto [outlook, estimate, moves, line, nodes] = Call(game, checkpoints);
      ASSERT_EQ(line.at(0), moves[0].move);
      unproven += outlook.proven() ? 0 : 1;
      ASSERT_TRUE(Holds(outlook, sign * table.Margin())) << Describe(position);
      ASSERT_EQ(std::ssize(moves), position.UndrawnCount());
      ASSERT_GE(margin_of(moves[0].move), sign > 0 ? outlook.lowest_lead : -outlook.highest_lead);
      int previous = kMaxBoxes;
      for (const MoveAnalysis& move : moves) {
        ASSERT_TRUE(Holds(move.outlook, sign * margin_of(move.move))) << Describe(position);
        if (checkpoints != kAllTheTime) continue;
        ASSERT_TRUE(outlook.proven() && move.outlook.proven());
        ASSERT_LE(margin_of(move.move), std::exchange(previous, margin_of(move.move)));
      }
    }
  }
  EXPECT_GT(unproven, 20);
}

TEST_F(AnalyzeTest, RepeatedCallsGoOnUntilTheMarginIsProven) {
  const KnownPosition known = KnownPositions("self_play").at(1);
  for (const Position& position :
       {known.position, RandomEndgame(Grid(9, 9), random_),
        RandomPosition(Grid(6, 6), Rules::kClassic, 50, true, random_)}) {
    Outlook last = {-kMaxBoxes, kMaxBoxes};
    int calls = 0;
    for (; !last.proven() && calls < 2000; ++calls) {
      const Outlook outlook = Call(GameAt(position), 10, false).outlook;
      ASSERT_GE(outlook.lowest_lead, last.lowest_lead) << Describe(position);
      ASSERT_LE(outlook.highest_lead, last.highest_lead) << Describe(position);
      last = outlook;
    }
    EXPECT_TRUE(last.proven()) << Describe(position);
    EXPECT_GT(calls, 1) << Describe(position);
    if (position == known.position) {
      EXPECT_EQ(last.lowest_lead, known.margin);
    }
  }
}

TEST_F(AnalyzeTest, ARepeatedCallKnowsWhatAnEndgameProved) {
  const Position position = RandomPosition(Grid(7, 7), Rules::kAlternating, 18, false, random_);
  const Outlook expected = {PlainTable(position).Margin(), PlainTable(position).Margin()};
  EXPECT_EQ(Call(GameAt(position), kAllTheTime, false, 1 << 18).outlook, expected);
  EXPECT_EQ(Call(GameAt(position), 0).outlook, expected);
}

TEST_F(AnalyzeTest, TheLargestOpeningCountsTheBoxesOnOffer) {
  Game game(Grid(10, 10), Rules::kClassic);
  EXPECT_EQ(Call(game, 0).outlook, (Outlook{-100, 100}));
  const std::array<Edge, 4> sides = game.grid().SidesOf(Box{55});
  for (int side = 0; side < 3; ++side) game.Play(sides[side]);
  const Analysis analysis = Call(game, kAllTheTime);
  EXPECT_EQ(analysis.outlook, (Outlook{-100, 98}));
  EXPECT_EQ(analysis.moves.at(0).move, sides[3]);
}

TEST(HurriedReview, OutlooksHoldWhereMovesAreNotSolved) {
  std::mt19937 random(4);
  int unsolved = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const Position start = RandomPosition(Grid(3, 4), kBothRules[trial % 2], 19, true, random);
    const plain::BoxesTable table = PlainTable(start);
    std::vector<Edge> moves;
    std::vector<int> leads;
    uint64_t state = 0;
    for (Game game = GameAt(start); !game.IsOver();) {
      game.Play(moves.emplace_back(RandomMove(game.position(), trial % 3 != 0, random)));
      state |= uint64_t{1} << (std::ranges::find(table.undrawn(), Index(moves.back())) -
                               table.undrawn().begin());
      const int margin =
          game.to_move() == Player::kFirst ? table.Margin(state) : -table.Margin(state);
      leads.push_back(game.scores().first - game.scores().second + margin);
    }
    Transpositions transpositions(size_t{1} << 20);
    auto worker = testing::OutOfTimeAfter(trial / 4);
    Solver solver({.transpositions = &transpositions}, worker);
    const std::vector<ReviewedMove> review = Review(GameAt(start), moves, solver).moves;
    for (size_t i = 0; i < review.size(); ++i) {
      unsolved += review[i].verdict ? 0 : 1;
      ASSERT_TRUE(Holds(review[i].outlook, leads[i])) << Describe(start) << " move " << i;
    }
  }
  EXPECT_GT(unsolved, 20);
}

}  // namespace
}  // namespace pegbox::boxes

// Predict, Evaluate, Review and ChooseMove, with each method forced in turn.
#include <gmock/gmock.h>

#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/analysis/limits.h"
#include "server/games/boxes/analysis/predict.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/bot/rules_of_thumb.h"
#include "server/games/boxes/review/review.h"
#include "server/games/boxes/rules/symmetry.h"
#include "tests/boxes/positions.h"
#include "tests/support/property.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

enum class Method { kTable, kEndgame, kSearch };

const Grid& SmallGrid() {
  static const Grid kGrid(2, 3);
  return kGrid;
}

// A game and the reference's copy of it.
struct Twins {
  Twins(const Grid& grid, Rules rules)
      : game(grid, rules), plain(grid.rows(), grid.columns(), rules == Rules::kClassic) {}

  Twins After(Edge move) const {
    Twins next = *this;
    next.game.Play(move);
    next.plain.Play(Index(move));
    return next;
  }
  Scores PlainOutcome() const {
    const auto [first, second] = plain.FinalScores();
    return {first, second};
  }

  Game game;
  plain::BoxesGame plain;
};

Outlook Exactly(Scores scores) {
  return {scores.first - scores.second, scores.first - scores.second};
}

class CallsTest : public ::testing::TestWithParam<std::tuple<Method, Rules>> {
 protected:
  static Rules rules() { return std::get<Rules>(GetParam()); }

  Resources OnlyTheMethod() {
    const Method method = std::get<Method>(GetParam());
    if (method == Method::kTable) return {.table = &table_};
    if (method == Method::kEndgame) return {.scratch_bytes = size_t{1} << 17};
    return {.transpositions = &transpositions_};
  }

  Twins RandomGame(int moves) {
    Twins twins(SmallGrid(), rules());
    const bool careful = random_() % 2 == 0;
    for (int i = 0; i < moves; ++i) {
      twins = twins.After(RandomMove(twins.game.position(), careful, random_));
    }
    return twins;
  }

  Worker worker_;
  Table table_{SmallGrid(), rules(), worker_};
  Transpositions transpositions_{size_t{1} << 20};
  Solver solver_{OnlyTheMethod(), worker_};
  std::mt19937 random_{5};
};

TEST_P(CallsTest, PredictGivesEveryMovesOutcomeBestFirst) {
  for (int moves = 5; moves < SmallGrid().edge_count(); ++moves) {
    const Twins twins = RandomGame(moves);
    const Prediction prediction = Predict(twins.game, {.with_move_values = true}, solver_);
    EXPECT_EQ(prediction.scores, twins.PlainOutcome());
    ASSERT_EQ(static_cast<int>(prediction.move_values.size()), SmallGrid().edge_count() - moves);
    EXPECT_EQ(prediction.move_values[0].move, prediction.best_move);
    int previous = prediction.scores.Of(twins.game.to_move());
    for (const auto& [move, scores] : prediction.move_values) {
      EXPECT_EQ(scores, twins.After(move).PlainOutcome());
      EXPECT_LE(scores.Of(twins.game.to_move()), previous);
      previous = scores.Of(twins.game.to_move());
    }
  }
}

TEST_P(CallsTest, ABestLineIsOptimalAndSensibleAtEveryMove) {
  const auto appeal = [](const Position& position, Edge move) {
    return position.BoxesWonBy(move) > 0 ? 2 : static_cast<int>(position.BoxesOfferedBy(move) == 0);
  };
  for (int moves = 6; moves <= SmallGrid().edge_count(); ++moves) {
    Twins twins = RandomGame(moves);
    const Prediction prediction = Predict(twins.game, {.with_best_line = true}, solver_);
    EXPECT_EQ(prediction.best_move.has_value(), !twins.game.IsOver());
    for (const Edge move : prediction.best_line) {
      const Position& position = twins.game.position();
      for (const Edge other : position.Undrawn()) {
        if (appeal(position, other) <= appeal(position, move)) continue;
        EXPECT_NE(twins.After(other).PlainOutcome(), prediction.scores) << Describe(position);
      }
      twins = twins.After(move);
      ASSERT_EQ(twins.PlainOutcome(), prediction.scores);
    }
    EXPECT_TRUE(twins.game.IsOver());
  }
}

TEST_P(CallsTest, EvaluateGivesMarginsAndEveryOptimalEdge) {
  const plain::BoxesTable expected = PlainTable({SmallGrid(), rules()});
  std::vector<uint64_t> masks = {0, SmallGrid().edges().mask()};
  while (masks.size() < 300) masks.push_back(random_() & SmallGrid().edges().mask());
  const auto evaluations = Evaluate(SmallGrid(), rules(), masks, {true, false}, solver_);
  const auto with_margins = Evaluate(SmallGrid(), rules(), masks, {true, true}, solver_);
  for (size_t i = 0; i < masks.size(); ++i) {
    uint64_t best_moves = 0;
    std::vector<int8_t> move_margins;
    for (const Edge move : SmallGrid().edges().Without(EdgeSet::FromMask(masks[i]))) {
      const bool optimal =
          expected.MarginOfMove(masks[i], Index(move)) == expected.Margin(masks[i]);
      best_moves |= uint64_t{optimal ? 1U : 0U} << Index(move);
      move_margins.push_back(static_cast<int8_t>(expected.MarginOfMove(masks[i], Index(move))));
    }
    EXPECT_TRUE(evaluations.solved[i]);
    EXPECT_EQ(evaluations.margins[i], expected.Margin(masks[i]));
    EXPECT_EQ(evaluations.best_moves[i], best_moves);
    EXPECT_EQ(with_margins.best_moves[i], best_moves);
    EXPECT_TRUE(std::ranges::equal(with_margins.MoveMarginsOf(i), move_margins));
  }
}

TEST_P(CallsTest, ReviewPricesEachMove) {
  const Twins start = RandomGame(4);
  std::vector<Edge> moves;
  for (const Edge move : start.game.position().Undrawn()) moves.push_back(move);
  std::shuffle(moves.begin(), moves.end(), random_);
  const std::vector<ReviewedMove> review = Review(start.game, moves, solver_).moves;
  ASSERT_EQ(review.size(), moves.size());
  Twins twins = start;
  for (const auto& [move, player, kind, outlook, estimate, verdict, assessment] : review) {
    const Scores before = twins.PlainOutcome();
    const Scores after = twins.After(move).PlainOutcome();
    EXPECT_EQ(static_cast<int>(player), twins.plain.mover);
    EXPECT_EQ(verdict.value().scores, after);
    EXPECT_EQ(outlook, Exactly(after));
    EXPECT_EQ(verdict->boxes_lost, before.Of(player) - after.Of(player));
    EXPECT_EQ(verdict->changed_winner, before.winner() != after.winner());
    EXPECT_EQ(twins.After(verdict->best_move).PlainOutcome(), before);
    twins = twins.After(move);
  }
}

TEST_P(CallsTest, ChooseMoveIsOptimalWheneverItSaysProven) {
  for (int trial = 0; trial < 60; ++trial) {
    const Twins twins = RandomGame(5 + trial % 12);
    const int strength = 1 + trial % kMaxStrength;
    const Choice choice =
        ChooseMove(twins.game, SkillParameters::OfStrength(twins.game.position().rules, strength),
                   trial, solver_);
    EXPECT_TRUE(choice.proven || strength < kMaxStrength);
    const int lead = Exactly(twins.PlainOutcome()).lowest_lead;
    EXPECT_LE(choice.outlook.lowest_lead, lead);
    EXPECT_GE(choice.outlook.highest_lead, lead);
    EXPECT_TRUE(choice.outlook.proven() || !choice.proven);
    EXPECT_TRUE(twins.After(choice.move).PlainOutcome() == twins.PlainOutcome() || !choice.proven);
  }
}

INSTANTIATE_TEST_SUITE_P(EachMethod, CallsTest,
                         ::testing::Combine(::testing::Values(Method::kTable, Method::kEndgame,
                                                              Method::kSearch),
                                            ::testing::ValuesIn(kBothRules)));

// A solver that runs out of time after so many checkpoints.
struct Hurried {
  explicit Hurried(int checkpoints) : worker(checkpoints, {}) {}

  testing::StoppingWorker<OutOfTime> worker;
  Transpositions transpositions{size_t{16} << 20};
  Solver solver{{.transpositions = &transpositions}, worker};
};

TEST(OutOfTime, AHardPositionDoesNotLoseTheEasyOnes) {
  std::mt19937 random(1);
  const Position easy = RandomPosition(Grid(5, 5), Rules::kClassic, 18, true, random);
  const std::vector<uint64_t> masks = {0, easy.drawn.mask(), 1};
  Hurried hurried(50);
  const auto evaluations = Evaluate(easy.grid, easy.rules, masks, {true}, hurried.solver);
  EXPECT_FALSE(evaluations.solved[0] || evaluations.solved[2]);
  EXPECT_EQ(evaluations.best_moves[0], 0U);
  EXPECT_TRUE(evaluations.solved[1]);
  EXPECT_EQ(evaluations.margins[1], PlainTable(easy).Margin());
}

TEST(OutOfTime, AReviewKeepsItsLastMoves) {
  std::mt19937 random(1);
  const Game start(Grid(6, 6), Rules::kClassic);
  std::vector<Edge> moves;
  for (Game game = start; !game.IsOver(); game.Play(moves.back())) {
    moves.push_back(RandomMove(game.position(), true, random));
  }
  Hurried hurried(50);
  const auto review = Review(start, moves, hurried.solver).moves;
  const auto unsolved = [](const ReviewedMove& reviewed) { return !reviewed.verdict; };
  EXPECT_TRUE(std::is_partitioned(review.begin(), review.end(), unsolved));
  EXPECT_TRUE(unsolved(review[moves.size() - kMaxUndrawn]));
  EXPECT_FALSE(unsolved(review[moves.size() - 20]));
}

TEST(OutOfTime, EveryStrengthStillPlaysAWholeGameOnTheLargestGrid) {
  Hurried hurried(0);
  for (int strength = 1; strength <= kMaxStrength; ++strength) {
    Game game(Grid(10, 10), kBothRules[strength % 2]);
    const auto skill = SkillParameters::OfStrength(game.position().rules, strength);
    EXPECT_FALSE(ChooseMove(game, skill, 1, hurried.solver).proven);
    while (!game.IsOver()) {
      ASSERT_NO_THROW(game.Play(ChooseMove(game, skill, 1, hurried.solver).move));
    }
  }
}

// Two boxes are on offer, and a chain of eight is left. Handing the two back wins 8 to 2.
TEST(RulesOfThumb, KeepControlWhenAsked) {
  const Grid grid(1, 10);
  Position position = {grid, Rules::kClassic};
  for (int column = 0; column < 10; ++column) {
    position.drawn.Add(grid.Horizontal(0, column));
    if (column != 1 && column != 2) position.drawn.Add(grid.Horizontal(1, column));
  }
  for (const int column : {0, 2}) position.drawn.Add(grid.Vertical(0, column));
  std::mt19937_64 random(1);
  EXPECT_EQ(MoveByRulesOfThumb(position, Control::kIgnore, random), grid.Vertical(0, 1));
  EXPECT_EQ(MoveByRulesOfThumb(position, Control::kKeep, random), grid.Horizontal(1, 1));
}

TEST(Workload, PicksTheCheapestMethodThatFits) {
  const auto plan = [](const Grid& grid, Rules rules, int undrawn, int count, size_t mebibytes) {
    Workload workload(grid, rules);
    for (int i = 0; i < count; ++i) workload.Add(undrawn);
    const Plan cheapest = workload.CheapestPlan(mebibytes << 20);
    return std::tuple(cheapest.builds_table, cheapest.is_short, cheapest.scratch_bytes);
  };
  using ::testing::FieldsAre;
  EXPECT_THAT(plan(Grid(3, 3), Rules::kClassic, 24, 1, 512), FieldsAre(true, true, 0));
  EXPECT_THAT(plan(Grid(3, 3), Rules::kClassic, 12, 1, 512), FieldsAre(false, true, 4096));
  EXPECT_THAT(plan(Grid(3, 3), Rules::kClassic, 12, 1000, 512), FieldsAre(true, true, 0));
  EXPECT_THAT(plan(Grid(10, 10), Rules::kClassic, 20, 1, 512), FieldsAre(false, true, 1 << 20));
  EXPECT_THAT(plan(Grid(5, 5), Rules::kClassic, 30, 1, 4096), FieldsAre(false, false, 0));
  EXPECT_THAT(plan(Grid(5, 5), Rules::kAlternating, 26, 1, 512), FieldsAre(false, false, 1 << 26));
  EXPECT_THAT(plan(Grid(3, 4), Rules::kAlternating, 31, 1, 512), FieldsAre(true, false, 0));
  EXPECT_THAT(plan(Grid(3, 4), Rules::kAlternating, 31, 1, 64), FieldsAre(false, false, 0));
}

TEST(Workload, GivesAReviewTheEndgameThatAPredictionWouldGet) {
  constexpr size_t kMemory = size_t{128} << 20;
  Workload review(Grid(5, 5), Rules::kAlternating);
  review.Add(60);
  review.AddLaterPositions();
  review.LimitTime(std::chrono::seconds(5));
  EXPECT_EQ(review.CheapestPlan(kMemory).scratch_bytes, kMemory);
  review.LimitTime(std::chrono::milliseconds(1));
  EXPECT_LT(review.CheapestPlan(kMemory).scratch_bytes, kMemory / 8);
}

// Each side has transpositions of its own, or the second would only read the first one's entry.
TEST(Property, SymmetryKeepsAMargin) {
  testing::ExpectHolds([](unsigned seed) {
    std::mt19937 random(seed);
    const Grid grid(testing::Pick(1, kMaxGridSide), testing::Pick(1, kMaxGridSide));
    const Position position =
        RandomPosition(grid, kBothRules[testing::Pick(0, 1)], 16, seed % 2 == 0, random);
    const int symmetry = testing::Pick(1, SymmetryCount(grid) - 1);
    Position image = {grid, position.rules};
    for (const Edge edge : position.drawn) image.drawn.Add(Image(grid, symmetry, edge));
    RC_ASSERT(Hurried(1 << 30).solver.Margin(position) == Hurried(1 << 30).solver.Margin(image));
  });
}

}  // namespace
}  // namespace pegbox::boxes

// How work is sorted, and what it gets to work with.
#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "server/engine/boxes_tasks.h"
#include "server/engine/pegs_tasks.h"
#include "tests/boxes/positions.h"
#include "tests/engine/outcomes.h"
#include "tests/pegs/cases.h"

namespace pegbox::engine {
namespace {

using boxes::Grid;
using boxes::Rules;

class TasksTest : public ::testing::Test {
 protected:
  template <typename Answer>
  Answer Run(const Task<Answer>& task, const Limits& limits = {}) {
    Answer answer{};
    Scheduler(2).Run(limits, [&](Job& job) { answer = task.run(job); });
    return answer;
  }

  boxes::Game Endgame(const Grid& grid, Rules rules, int undrawn) {
    const boxes::Position position = boxes::RandomPosition(grid, rules, undrawn, false, random);
    return {grid, rules, {.drawn = position.drawn, .ignore_closed_boxes = true}};
  }

  pegs::GameCase NewWeights(const std::string& shape_name) {
    const pegs::ShapeCase shape = pegs::NamedCase(shape_name);
    std::mt19937_64 wide(random());
    return {shape, pegs::Rules::kFreeRemoval, pegs::RandomWeights(shape.plain.cells, -9, 9, wide)};
  }

  std::mt19937 random{1};
  Engine engine{{.threads = 2, .memory_bytes = 64 * kMiB, .warm = {"3x3-classic"}}};
  const boxes::Game warm_game{{3, 3}, Rules::kClassic};
  const boxes::Game opening{{5, 5}, Rules::kClassic};
};

TEST_F(TasksTest, SortsBoxesWork) {
  EXPECT_EQ(Predict(engine, {warm_game, {true, true}}).work_class, WorkClass::kLookUp);
  EXPECT_EQ(Review(engine, {warm_game, {}, kForever}).work_class, WorkClass::kLookUp);
  EXPECT_EQ(ChooseMove(engine, {warm_game.position(), 5, 0, kForever}).work_class,
            WorkClass::kLookUp);
  for (const Rules rules : boxes::kBothRules) {
    EXPECT_EQ(Predict(engine, {Endgame({5, 5}, rules, 20)}).work_class, WorkClass::kShort);
  }
  EXPECT_EQ(Predict(engine, {opening}).work_class, WorkClass::kLong);
}

TEST_F(TasksTest, SortsABatchByItsTotal) {
  const auto batch = [&](size_t count, const boxes::Game& game) {
    return PredictAll(engine, std::vector(count, PredictQuestion{game})).work_class;
  };
  EXPECT_EQ(batch(10, warm_game), WorkClass::kLookUp);
  EXPECT_EQ(batch(1000, warm_game), WorkClass::kShort);
  EXPECT_EQ(batch(1000, Endgame({5, 5}, Rules::kClassic, 20)), WorkClass::kLong);
  EXPECT_EQ(PredictAll(engine, {{warm_game}, {opening}}).work_class, WorkClass::kLong);

  std::vector<PredictQuestion> many_grids;
  for (int side = 4; side <= 10; ++side) {
    many_grids.push_back({Endgame({side, side}, Rules::kClassic, 20)});
  }
  EXPECT_EQ(PredictAll(engine, many_grids).work_class, WorkClass::kLong);
}

TEST_F(TasksTest, TableForNewWeightsIsBuiltOnceAndThenLookedUp) {
  const pegs::GameCase game = NewWeights("hex19");
  const BoardQuestion question{game.game, game.game.shape().FullBoard()};
  const int expected = plain::PegTable(game.plain).back();
  {
    std::vector<std::jthread> callers(8);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] { EXPECT_EQ(Run(ScoreBoard(engine, question)).score, expected); });
    }
  }
  EXPECT_EQ(engine.stats().short_queue.pool.builds, 1);
  EXPECT_EQ(ScoreBoard(engine, question).work_class, WorkClass::kLookUp);
}

TEST_F(TasksTest, EndlessNewWeightsStayWithinTheirShareAndSpareWarmTables) {
  for (int i = 0; i < 10; ++i) {
    const Task<BoardAnswer> task = ScoreBoard(engine, {NewWeights("hex19").game, {0x7FFFF}});
    EXPECT_EQ(task.work_class, WorkClass::kShort);
    Run(task);
    EXPECT_LE(engine.stats().short_queue.pool.used_bytes, 8 * kMiB);
  }
  EXPECT_GT(engine.stats().short_queue.pool.evictions, 0);
  EXPECT_EQ(Predict(engine, {warm_game}).work_class, WorkClass::kLookUp);
}

TEST_F(TasksTest, SearchesWhenOtherWorkHoldsAllTheMemory) {
  MemoryPool& pool = engine.queue(WorkClass::kLong).pool();
  Job hog;
  const Lease everything = pool.Reserve(pool.capacity(), hog);
  // The first player loses the empty 2x5 by 2, as computed apart from this project.
  std::vector<PredictQuestion> questions = {{{{2, 5}, Rules::kClassic}}};
  const auto task = PredictAll(engine, questions);
  ASSERT_EQ(task.work_class, WorkClass::kLong);
  EXPECT_EQ(Run(task).at(0).scores, (boxes::Scores{4, 6}));
  EXPECT_EQ(pool.stats().builds, 0);
}

TEST_F(TasksTest, StoppedWorkLeavesNothingBehind) {
  std::stop_source cancel;
  cancel.request_stop();
  const auto task = Predict(engine, {{{2, 4}, Rules::kClassic}});
  EXPECT_THAT([&] { Run(task, {.cancelled = cancel.get_token()}); },
              FailsWith(ErrorCode::kCancelled));
  const auto search = Predict(engine, {opening});
  EXPECT_THAT([&] { Run(search, {.max_solve_time = std::chrono::milliseconds(30)}); },
              FailsWith(ErrorCode::kDeadlineExceeded));
  EXPECT_EQ(engine.stats().short_queue.pool.used_bytes, 0);
  EXPECT_EQ(engine.stats().long_queue.pool.used_bytes, 0);
}

TEST_F(TasksTest, WorkWithNoTimeLeftStillAnswers) {
  const boxes::Choice choice = Run(ChooseMove(engine, {opening.position(), 5, 0, {}}));
  EXPECT_TRUE(opening.position().Undrawn().Contains(choice.move));
  EXPECT_FALSE(choice.proven);
  EXPECT_FALSE(Run(Review(engine, {opening, {boxes::Edge{0}}, {}})).at(0).verdict);
  EXPECT_FALSE(
      Run(Evaluate(engine, {{5, 5}, Rules::kClassic, {0}, true, Duration()})).at(0).solved);
}

TEST_F(TasksTest, WorkWithNoTimeLeftStillReadsATableInMemory) {
  // Published: the first player loses the empty 3x3 by 3.
  const auto answers = Run(Evaluate(engine, {{3, 3}, Rules::kClassic, {0}, true, Duration()}));
  EXPECT_TRUE(answers.at(0).solved);
  EXPECT_EQ(answers.at(0).margin, -3);
}

}  // namespace
}  // namespace pegbox::engine

// How work is sorted, and what it gets to work with.
#include <gtest/gtest.h>

#include <future>
#include <random>
#include <thread>

#include "server/engine/tasks/boxes_tasks.h"
#include "server/engine/tasks/pegs_tasks.h"
#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/review/review.h"
#include "tests/boxes/positions.h"
#include "tests/engine/outcomes.h"
#include "tests/pegs/cases.h"
#include "tests/support/eventually.h"

namespace pegbox::engine {
namespace {

using boxes::Grid;
using boxes::Rules;
using testing::Eventually;

class TasksTest : public ::testing::Test {
 protected:
  static std::string Run(const Task& task, const StopConditions& limits = {}) {
    std::string reply;
    Scheduler(2).Run(limits, [&](Job& job) { reply = task.run(job); });
    return reply;
  }

  // Runs the task on its queue, until it ends or `cancelled` is stopped.
  std::future<std::string> Start(const Task& task, std::stop_token cancelled = {}) {
    return StartOn(engine.queue(task.work_class),
                   {.max_solve_time = testing::kPatience, .cancelled = std::move(cancelled)},
                   task.run);
  }

  Task Margin(const boxes::Position& position, size_t reads = 1) {
    return BoxesTask(
        engine, BoxesWork::On(position, Lookahead::kNone, reads),
        [=](boxes::Solver& solver) { return std::to_string(solver.Margin(position)); });
  }

  Task Margins(const std::vector<boxes::Position>& positions) {
    const auto sum = std::make_shared<int>();
    return BoxesBatchTask(
        engine, positions, Lookahead::kOneMove, 25 * positions.size(),
        [=](size_t i, boxes::Solver& solver) { *sum += solver.Margin(positions[i]); },
        [=] { return std::to_string(*sum); });
  }

  Task Score(const pegs::Game& game, pegs::Board board) {
    return PegsTask(engine, {game, {board}}, [=](const PegsWork&, pegs::Solver& solver) {
      return std::to_string(solver.Score(board).value());
    });
  }

  // Calls `solve` with a solver whose time limit has already passed.
  void WithNoTime(const boxes::Position& position,
                  const std::function<void(boxes::Solver&)>& solve) {
    EXPECT_EQ(Run(BoxesTask(engine, BoxesWork::On(position, Lookahead::kNone, 1, Duration()),
                            [&](boxes::Solver& solver) {
                              solve(solver);
                              return "solved";
                            })),
              "solved");
  }

  boxes::Position Endgame(const Grid& grid, Rules rules, int undrawn) {
    return boxes::RandomPosition(grid, rules, undrawn, false, random);
  }

  pegs::GameCase NewWeights(const std::string& shape_name, int least = -9) {
    const pegs::ShapeCase shape = pegs::NamedCase(shape_name);
    std::mt19937_64 wide(random());
    return {shape, pegs::Rules::kFreeRemoval,
            pegs::RandomWeights(shape.plain.cells, least, 9, wide)};
  }

  // A search that takes far longer than any test.
  Task HardPegs() {
    const pegs::GameCase hard = NewWeights("square5x8", 1);
    const pegs::Game game(hard.game.shape(), pegs::Rules::kJumpsOnly, hard.game.weights());
    return Score(game, {game.shape().FullBoard().pegs ^ 1 << 19});
  }

  MemoryPool& long_pool() { return engine.queue(WorkClass::kLong).pool(); }

  std::mt19937 random{1};
  Engine engine{{.threads = 1, .memory_bytes = 64 * kMiB, .warm = {"3x3-classic"}}};
  const boxes::Position warm{{3, 3}, Rules::kClassic};
  const boxes::Position opening{{5, 5}, Rules::kClassic};
};

TEST_F(TasksTest, SortsBoxesWork) {
  EXPECT_EQ(Margin(warm, 300).work_class, WorkClass::kLookUp);
  EXPECT_EQ(Margin(warm, 100'000).work_class, WorkClass::kShort);
  for (const Rules rules : boxes::kBothRules) {
    EXPECT_EQ(Margin(Endgame({5, 5}, rules, 20)).work_class, WorkClass::kShort);
  }
  EXPECT_EQ(Margin(opening).work_class, WorkClass::kLong);
}

TEST_F(TasksTest, SortsABatchByItsTotal) {
  const auto batch = [&](size_t count, const boxes::Position& position) {
    return Margins(std::vector(count, position)).work_class;
  };
  EXPECT_EQ(batch(10, warm), WorkClass::kLookUp);
  EXPECT_EQ(batch(1000, warm), WorkClass::kShort);
  EXPECT_EQ(batch(1000, Endgame({5, 5}, Rules::kClassic, 20)), WorkClass::kLong);
  EXPECT_EQ(Margins({warm, opening}).work_class, WorkClass::kLong);

  std::vector<boxes::Position> many_grids;
  for (int side = 4; side <= 10; ++side) {
    many_grids.push_back(Endgame({side, side}, Rules::kClassic, 20));
  }
  EXPECT_EQ(Margins(many_grids).work_class, WorkClass::kLong);
}

TEST_F(TasksTest, TableForNewWeightsIsBuiltOnceAndThenLookedUp) {
  const pegs::GameCase game = NewWeights("hex19");
  const pegs::Board full = game.game.shape().FullBoard();
  const std::string expected = std::to_string(plain::PegTable(game.plain).back());
  {
    std::vector<std::jthread> callers(8);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] { EXPECT_EQ(Run(Score(game.game, full)), expected); });
    }
  }
  EXPECT_EQ(engine.stats().short_queue.pool.builds, 1);
  EXPECT_EQ(Score(game.game, full).work_class, WorkClass::kLookUp);
}

TEST_F(TasksTest, EndlessNewWeightsStayWithinTheirShareAndSpareWarmTables) {
  for (int i = 0; i < 10; ++i) {
    const Task task = Score(NewWeights("hex19").game, {0x7FFFF});
    EXPECT_EQ(task.work_class, WorkClass::kShort);
    Run(task);
    EXPECT_LE(engine.stats().short_queue.pool.used_bytes, 8 * kMiB);
  }
  EXPECT_GT(engine.stats().short_queue.pool.evictions, 0);
  EXPECT_EQ(Margin(warm).work_class, WorkClass::kLookUp);
}

TEST_F(TasksTest, SearchesWhenOtherWorkHoldsAllTheMemory) {
  Job hog;
  MemoryReservation everything(long_pool(), hog);
  everything.Reserve(long_pool().capacity());
  const Task task = Margins({{{2, 5}, Rules::kClassic}});
  ASSERT_EQ(task.work_class, WorkClass::kLong);
  // The first player loses the empty 2x5 by 2, as computed apart from this project.
  EXPECT_EQ(Run(task), "-2");
  EXPECT_EQ(long_pool().stats().builds, 0);
}

TEST_F(TasksTest, PausedSearchesHoldOnlyWhatTheyUseAndGiveItBackToNewWork) {
  std::stop_source cancel;
  std::vector<std::future<std::string>> searches(18);
  for (auto& search : searches) search = Start(HardPegs(), cancel.get_token());
  Eventually([&] { return long_pool().stats().used_bytes > 0; });
  EXPECT_LT(long_pool().stats().used_bytes, long_pool().capacity() / 2);
  Eventually([&] { return long_pool().stats().used_bytes > long_pool().capacity() / 16; });

  // This can be had only if every search gives back all that it holds.
  const Task everything = {WorkClass::kLong, 0, [&](Job& job) {
                             MemoryReservation(long_pool(), job).Reserve(long_pool().capacity());
                             return "reserved";
                           }};
  EXPECT_EQ(Start(everything).get(), "reserved");

  cancel.request_stop();
  for (auto& search : searches) {
    EXPECT_THAT([&] { search.get(); }, FailsWith(ErrorCode::kCancelled)) << "it was still going";
  }
}

TEST_F(TasksTest, StoppedSearchGivesItsMemoryBack) {
  std::stop_source cancel;
  std::future<std::string> search = Start(HardPegs(), cancel.get_token());
  Eventually([&] { return long_pool().stats().used_bytes > 0; });
  cancel.request_stop();
  EXPECT_THAT([&] { search.get(); }, FailsWith(ErrorCode::kCancelled));
  EXPECT_EQ(long_pool().stats().used_bytes, 0);
}

// Is cancelled at the first checkpoint that finds memory reserved.
class StoppedMidwayJob : public Job {
 public:
  explicit StoppedMidwayJob(const MemoryPool& pool) : pool_(pool) {}
  void Checkpoint() override {
    if (pool_.stats().used_bytes > 0) throw Error(ErrorCode::kCancelled, "stopped midway");
  }

 private:
  const MemoryPool& pool_;
};

TEST_F(TasksTest, StoppedTableOrEndgameLeavesNothingBehind) {
  for (const Task& task : {Score(NewWeights("hex19").game, {0x7FFFF}),
                           Margin(Endgame({5, 5}, Rules::kAlternating, 22))}) {
    const MemoryPool& pool = engine.queue(task.work_class).pool();
    StoppedMidwayJob job(pool);
    EXPECT_THAT([&] { task.run(job); }, FailsWith(ErrorCode::kCancelled, "stopped midway"));
    EXPECT_EQ(pool.stats().used_bytes, 0);
    EXPECT_EQ(pool.stats().builds, 0);
  }
}

TEST_F(TasksTest, WorkWithNoTimeLeftStillAnswers) {
  WithNoTime(opening, [&](boxes::Solver& solver) {
    const boxes::Choice choice =
        ChooseMove({opening.grid, opening.rules},
                   boxes::SkillParameters::OfStrength(opening.rules, 5), 0, solver);
    EXPECT_TRUE(opening.Undrawn().Contains(choice.move));
    EXPECT_FALSE(choice.proven);
    const std::vector moves = {boxes::Edge{0}};
    EXPECT_FALSE(Review({opening.grid, opening.rules}, moves, solver).moves.at(0).verdict);
    const std::vector<uint64_t> empty = {0};
    EXPECT_FALSE(Evaluate(opening.grid, opening.rules, empty, {true}, solver).solved.at(0));
  });
}

TEST_F(TasksTest, WorkWithNoTimeLeftStillReadsATableInMemory) {
  WithNoTime(warm, [&](boxes::Solver& solver) {
    const std::vector<uint64_t> empty = {0};
    const auto answer = Evaluate(warm.grid, warm.rules, empty, {true}, solver);
    EXPECT_TRUE(answer.solved.at(0));
    EXPECT_EQ(answer.margins.at(0), -3);  // Published: the first player loses the empty 3x3 by 3.
  });
}

}  // namespace
}  // namespace pegbox::engine

// How the engine finds table files, and how it sorts the work that they answer.
#include "server/engine/table_files.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/table/file/builder.h"
#include "tests/boxes/positions.h"
#include "tests/engine/outcomes.h"
#include "tests/support/process.h"

namespace pegbox::engine {
namespace {

using boxes::Grid;
using boxes::Position;
using boxes::Rules;

class TableFilesTest : public ::testing::Test {
 protected:
  void Build(const Grid& grid, Rules rules, int drawn) const {
    Worker worker;
    boxes::BuildTableFile({grid, rules, boxes::Extent::UpTo(grid, drawn)},
                          folder.PathOf(grid.Name()), {}, worker);
  }

  static Task Margin(Engine& engine, const Position& position, Lookahead lookahead) {
    return BoxesTask(engine, BoxesWork::On(position, lookahead, 1), [=](boxes::Solver& solver) {
      return std::to_string(solver.Margin(position));
    });
  }

  static std::string Run(const Task& task) {
    Job job;
    return task.run(job);
  }

  const testing::TempDirectory folder;
  Options options = {.memory_bytes = 256 * kMiB, .tables_folder = folder.path()};
};

TEST_F(TableFilesTest, WorkThatABookCoversIsShortAndOtherWorkIsLong) {
  options.books_folder = PEGBOX_BOOKS;
  Engine engine(options);
  std::mt19937 random(1);
  const auto with_drawn = [&](int drawn) {
    return boxes::RandomPosition({4, 4}, Rules::kClassic, 40 - drawn, false, random);
  };
  const auto class_of = [&](const Position& position, Lookahead lookahead) {
    return Margin(engine, position, lookahead).work_class;
  };
  // The book goes to 9 edges. The reads are for a margin, its moves too, and a whole line.
  EXPECT_EQ(class_of(with_drawn(9), Lookahead::kNone), WorkClass::kShort);
  EXPECT_EQ(class_of(with_drawn(10), Lookahead::kNone), WorkClass::kLong);
  EXPECT_EQ(class_of(with_drawn(8), Lookahead::kOneMove), WorkClass::kShort);
  EXPECT_EQ(class_of(with_drawn(9), Lookahead::kOneMove), WorkClass::kLong);
  EXPECT_EQ(class_of(with_drawn(0), Lookahead::kToTheEnd), WorkClass::kLong);
  EXPECT_EQ(class_of({{5, 3}, Rules::kClassic}, Lookahead::kOneMove), WorkClass::kShort);
  EXPECT_EQ(class_of({{4, 4}, Rules::kAlternating}, Lookahead::kNone), WorkClass::kLong);

  const auto class_of_batch = [&](Lookahead lookahead) {
    return BoxesBatchTask(engine, std::vector(1000, with_drawn(8)), lookahead, 33'000, {}, {})
        .work_class;
  };
  EXPECT_EQ(class_of_batch(Lookahead::kOneMove), WorkClass::kShort);
  EXPECT_EQ(class_of_batch(Lookahead::kToTheEnd), WorkClass::kLong);
}

TEST_F(TableFilesTest, NoTableIsBuiltForWhatAFileHolds) {
  // Published: the first player loses the empty 3x3 by 3.
  const Position empty = {{3, 3}, Rules::kClassic};
  Build(empty.grid, empty.rules, 24);
  Engine engine(options);
  const Task task = Margin(engine, empty, Lookahead::kToTheEnd);
  EXPECT_EQ(task.work_class, WorkClass::kShort);
  EXPECT_EQ(Run(task), "-3");
  EXPECT_EQ(engine.stats().short_queue.pool.builds, 0);
}

TEST_F(TableFilesTest, LookUpOnTheCallersThreadReadsNoFile) {
  const Position empty = {{3, 3}, Rules::kClassic};
  Build(empty.grid, empty.rules, 2);
  options.warm = {"3x3-classic"};
  Engine engine(options);
  std::filesystem::resize_file(folder.PathOf("3x3"), 0);  // Any read of it would now fail.
  const Task task = Margin(engine, empty, Lookahead::kNone);
  EXPECT_EQ(task.work_class, WorkClass::kLookUp);
  EXPECT_EQ(Run(task), "-3");
}

TEST_F(TableFilesTest, PassesOverOnlyFoldersHiddenFilesAndUnfinishedBuilds) {
  Build({1, 2}, Rules::kClassic, 3);
  folder.Write(".hidden", "");
  folder.Write("4x4.partial", "");
  std::filesystem::create_directory(folder.PathOf("lost+found"));
  EXPECT_EQ(TableFiles(options).list().size(), 1);
  EXPECT_EQ(TableFiles(options).MaxDrawnEdges({2, 1}, Rules::kClassic), 3);
  EXPECT_EQ(TableFiles(options).MaxDrawnEdges({2, 1}, Rules::kAlternating), std::nullopt);

  folder.Write("notes.txt", "Some notes.");
  EXPECT_THAT([&] { TableFiles{options}; },
              FailsWith(ErrorCode::kInvalidArgument, "notes.txt\": it is not a table file"));
  options.tables_folder = folder.PathOf("missing");
  EXPECT_THAT([&] { TableFiles{options}; },
              FailsWith(ErrorCode::kInvalidArgument, "missing\": No such file"));
}

}  // namespace
}  // namespace pegbox::engine

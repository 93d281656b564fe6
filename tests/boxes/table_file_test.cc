// Table files: what they hold, how a build goes on after a stop, and what damage does to them.
#include "server/games/boxes/table/file/table_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>

#include "server/games/boxes/analysis/predict.h"
#include "server/games/boxes/table/file/builder.h"
#include "server/games/boxes/table/file/reader.h"
#include "tests/boxes/positions.h"
#include "tests/engine/outcomes.h"
#include "tests/support/process.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

namespace fs = std::filesystem;
using Stage = BuildProgress::Stage;

std::string Contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Each is solved once, since that takes most of these tests' time.
const plain::BoxesTable& Expected(const Grid& grid, Rules rules) {
  static std::map<std::string, plain::BoxesTable> tables;
  const Position empty = {grid, rules};
  if (!tables.contains(Describe(empty))) tables.emplace(Describe(empty), PlainTable(empty));
  return tables.at(Describe(empty));
}

FileHeader UpTo(const Grid& grid, Rules rules, int drawn) {
  return {grid, rules, Extent::UpTo(grid, drawn)};
}

// One file, and a reader of it.
struct OpenFile {
  explicit OpenFile(const std::string& path) : file(path) {}

  const TableFile file;
  const TableFile* const list = &file;
  TableFileReader reader{{&list, 1}};
};

// Checks that the file holds just the positions that `is_held` names, and the margin of each. The
// positions are taken in the file's order, so that each block is read once.
void ExpectMargins(const std::string& path, const Grid& grid, Rules rules,
                   const std::function<bool(const Position&)>& is_held) {
#ifdef PEGBOX_SANITIZED
  const uint64_t step = grid.edge_count() > 12 ? 101 : 1;
#else
  const uint64_t step = grid.edge_count() > 17 ? 7 : 1;
#endif
  OpenFile open(path);
  std::multimap<uint64_t, uint64_t> by_block;
  for (uint64_t drawn = 0; drawn >> grid.edge_count() == 0; drawn += step) {
    const Position position = {grid, rules, EdgeSet::FromMask(drawn)};
    ASSERT_EQ(open.reader.Holds(position), is_held(position)) << Describe(position);
    if (is_held(position)) by_block.emplace(open.file.PlaceOf(position).block, drawn);
  }
  ASSERT_FALSE(by_block.empty());
  const plain::BoxesTable& expected = Expected(grid, rules);
  for (const auto& [block, drawn] : by_block) {
    const Position position = {grid, rules, EdgeSet::FromMask(drawn)};
    ASSERT_EQ(open.reader.Margin(position), expected.Margin(drawn)) << Describe(position);
  }
}

auto DrawnAtMost(int edges) {
  return [edges](const Position& position) { return position.drawn.size() <= edges; };
}

class TableFileTest : public ::testing::Test {
 protected:
  std::string Build(const FileHeader& header, const BuildOptions& options = {}) {
    testing::HelpedWorker worker(3);
    BuildTableFile(header, path, options, worker);
    return Contents(path);
  }

  // Saves every level, and stops as a killed process would when `level` reaches this stage.
  void BuildUntil(const FileHeader& header, Stage stage, int level) {
    const auto stop = [&](const BuildProgress& progress) {
      if (progress.stage == stage && progress.level == level) throw OutOfTime();
    };
    EXPECT_THROW(Build(header, {Duration(), stop}), OutOfTime);
    EXPECT_FALSE(fs::exists(path));
  }

  // Returns the first level that the build solves.
  int Finish(const FileHeader& header) {
    int first = -1;
    const auto note = [&](const BuildProgress& progress) {
      if (progress.stage == Stage::kSolving) first = std::max(first, progress.level);
    };
    Build(header, {kForever, note});
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    return first;
  }

  // Writes in place, as `cp` does.
  void Overwrite(const std::string& bytes) const { folder.Write("table", bytes); }

  void OpenAndVerify() const {
    Worker worker;
    TableFile(path).Verify(worker);
  }

  const testing::TempDirectory folder;
  const std::string path = folder.PathOf("table");
  const Grid grid{2, 4};
  const FileHeader whole = UpTo(grid, Rules::kClassic, 22);
  const int last_level = 10;
};

TEST_F(TableFileTest, HoldsEveryPositionOfItsGridAndOfTheTransposedOne) {
  Build(whole);
  ExpectMargins(path, grid, Rules::kClassic, DrawnAtMost(22));
#ifndef PEGBOX_SANITIZED
  ExpectMargins(path, Grid(4, 2), Rules::kClassic, DrawnAtMost(22));
#endif
  ExpectMargins(PEGBOX_TEST_FILES "/2x4-classic-v1.table", grid, Rules::kClassic, DrawnAtMost(7));

  OpenFile open(path);
  EXPECT_EQ(open.reader.Margin({grid, Rules::kAlternating}), std::nullopt);
  EXPECT_EQ(open.reader.Margin({Grid(2, 5), Rules::kClassic}), std::nullopt);
}

TEST_F(TableFileTest, HoldsGridsThatHaveNoRoomToFold) {
  for (const Rules rules : kBothRules) {
    Build(UpTo(Grid(2, 3), rules, 17));
    ExpectMargins(path, Grid(3, 2), rules, DrawnAtMost(17));
    Build(UpTo(Grid(1, 3), rules, 4));
    ExpectMargins(path, Grid(1, 3), rules, DrawnAtMost(4));
  }
}

#ifndef PEGBOX_SANITIZED  // The plain solver would take minutes.
TEST_F(TableFileTest, HoldsItsExtentOfASquareGrid) {
  FileHeader header = UpTo(Grid(3, 3), Rules::kAlternating, 8);
  header.extent.Add(2, 9);
  EXPECT_EQ(header.extent.MaxDrawnEdges(), 8);
  const auto is_held = [](const Position& position) {
    int border = 0;
    for (const Edge edge : position.drawn) {
      border += position.grid.BoxesOf(edge)[1] == Box::kOutside ? 1 : 0;
    }
    return position.drawn.size() <= 8 || (position.drawn.size() - border <= 2 && border <= 9);
  };
  Build(header);
  ExpectMargins(path, header.grid, header.rules, is_held);
  ExpectMargins(PEGBOX_TEST_FILES "/3x3-alternating-v1.table", header.grid, header.rules, is_held);
}
#endif

TEST_F(TableFileTest, SolverGoesOnPastTheFileByEndgameOrBySearch) {
  Build(UpTo(grid, Rules::kClassic, 4));
  const OpenFile open(path);
  const plain::BoxesTable& expected = Expected(grid, Rules::kClassic);
  Transpositions transpositions(kMiB);
  std::mt19937 random(1);
  for (int trial = 0; trial < 12; ++trial) {
    Game game(grid, Rules::kClassic);
    for (int i = 0; i < trial / 2; ++i) game.Play(RandomMove(game.position(), false, random));
    Worker worker;
    // The endgame of the file's last level just fits, and an earlier one would not.
    Resources resources = {.scratch_bytes = size_t{1} << 18, .files = {&open.list, 1}};
    if (trial % 2 == 0) resources = {.transpositions = &transpositions, .files = resources.files};
    Solver solver(resources, worker);
    const Prediction prediction = Predict(game, {true, true}, solver);

    uint64_t drawn = game.position().drawn.mask();
    EXPECT_EQ(prediction.scores, game.FinalScores(expected.Margin(drawn)));
    for (const auto& [move, scores] : prediction.move_values) {
      EXPECT_EQ(scores, game.FinalScores(expected.MarginOfMove(drawn, Index(move))));
    }
    for (const Edge move : prediction.best_line) {
      EXPECT_EQ(expected.MarginOfMove(drawn, Index(move)), expected.Margin(drawn));
      drawn |= uint64_t{1} << Index(move);
    }
  }
}

TEST_F(TableFileTest, BuildGoesOnFromTheLastSavedLevelToTheSameBytes) {
  const std::string expected = Build(whole);
  for (const auto& [stage, level] : {std::pair(Stage::kSolving, 8), std::pair(Stage::kSaving, 5),
                                     std::pair(Stage::kWriting, 0)}) {
    fs::remove(path);
    BuildUntil(whole, stage, level);
    folder.Write("table.saving.partial", "half of a level");
    EXPECT_EQ(Finish(whole), level);
    EXPECT_TRUE(Contents(path) == expected);
  }
}

TEST_F(TableFileTest, BuildStartsAfreshFromAnythingUnsound) {
  const std::string expected = Build(whole);
  for (const std::string name : {"table.partial", "table.level.partial"}) {
    for (const bool cuts : {false, true}) {
      fs::remove(path);
      BuildUntil(whole, Stage::kSolving, 5);
      std::string bytes = Contents(folder.PathOf(name));
      bytes[bytes.size() - 100] ^= 2;
      folder.Write(name, cuts ? bytes.substr(0, bytes.size() / 2) : bytes);
      EXPECT_EQ(Finish(whole), last_level) << name;
      EXPECT_TRUE(Contents(path) == expected) << name;
    }
  }
  fs::remove(path);
  BuildUntil(UpTo(grid, Rules::kAlternating, 22), Stage::kSolving, 5);
  EXPECT_EQ(Finish(whole), last_level);
  EXPECT_TRUE(Contents(path) == expected);
}

TEST_F(TableFileTest, SecondBuildOfTheSameFileIsRefused) {
  bool has_tried = false;
  const auto build_again = [&](const BuildProgress&) {
    if (std::exchange(has_tried, true)) return;
    EXPECT_THAT([&] { Build(whole); }, FailsWith(ErrorCode::kUnavailable, "another run"));
  };
  Build(whole, {kForever, build_again});
  EXPECT_TRUE(has_tried);
  OpenAndVerify();
}

TEST_F(TableFileTest, EveryChangedByteAndEveryCutIsFound) {
  const std::string sound = Build(UpTo(grid, Rules::kClassic, 3));
  const auto is_refused = FailsWith(ErrorCode::kInvalidArgument);
  for (size_t at = 0; at < sound.size(); ++at) {
    std::string bytes = sound;
    bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
    Overwrite(bytes);
    EXPECT_THAT([&] { OpenAndVerify(); }, is_refused) << at;
    Overwrite(sound.substr(0, at));
    EXPECT_THAT([&] { TableFile{path}; }, FailsWith(ErrorCode::kInvalidArgument, "cut short"));
  }
  Overwrite(sound + '\0');
  EXPECT_THAT([&] { TableFile{path}; }, is_refused);
}

TEST_F(TableFileTest, NewerVersionIsRefusedAsSuch) {
  std::string bytes = Build(UpTo(grid, Rules::kClassic, 3));
  bytes[8] = 2;
  Overwrite(bytes);
  EXPECT_THAT([&] { TableFile{path}; }, FailsWith(ErrorCode::kInvalidArgument, "version 2"));
}

TEST_F(TableFileTest, SoundBlockFailsInAnotherPlaceOrFile) {
  std::array<int8_t, 3> values = {1, -2, 3};
  const std::vector<uint8_t> bytes = BlockCodec(whole).Encode(7, values, 3);
  EXPECT_TRUE(BlockCodec(whole).Decode(7, bytes, values));
  EXPECT_FALSE(BlockCodec(whole).Decode(6, bytes, values));
  EXPECT_FALSE(BlockCodec(whole).Decode(7, bytes, std::span(values).first(2)));
  EXPECT_FALSE(BlockCodec(UpTo(grid, Rules::kAlternating, 22)).Decode(7, bytes, values));
  EXPECT_FALSE(BlockCodec(UpTo(grid, Rules::kClassic, 21)).Decode(7, bytes, values));
}

TEST_F(TableFileTest, FileThatChangesWhileItIsOpenGivesNoWrongMargin) {
  const std::string other_rule = Build(UpTo(grid, Rules::kAlternating, 22));
  const std::string sound = Build(whole);
  const Position empty = {grid, Rules::kClassic};
  const int margin = Expected(grid, Rules::kClassic).Margin();
  // The empty grid is in the last block.
  std::string flipped = sound;
  flipped[sound.size() - 5] ^= 1;
  for (const std::string& bytes :
       {flipped, other_rule, sound.substr(0, sound.size() / 2), std::string()}) {
    OpenFile open(path);
    Overwrite(bytes);
    EXPECT_THAT([&] { open.reader.Margin(empty); },
                FailsWith(ErrorCode::kUnavailable, "\"table\" is damaged"));
    Overwrite(sound);
    EXPECT_EQ(open.reader.Margin(empty), margin);
  }

  // A build gives its name to a new file, and leaves the open one as it was.
  OpenFile open(path);
  Build(UpTo(grid, Rules::kAlternating, 22));
  EXPECT_EQ(open.reader.Margin(empty), margin);
}

}  // namespace
}  // namespace pegbox::boxes

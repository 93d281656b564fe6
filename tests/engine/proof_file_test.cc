// The proof file, alone and under a search.
#include "server/engine/proof_file.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include "server/games/boxes/search/search.h"
#include "tests/boxes/positions.h"
#include "tests/engine/outcomes.h"
#include "tests/support/process.h"
#include "tests/support/workers.h"

namespace pegbox::engine {
namespace {

using boxes::Bounds;
using boxes::ProofStore;

class ProofFileTest : public ::testing::Test {
 protected:
  std::string Bytes() const { return (std::ostringstream() << std::ifstream(path_).rdbuf()).str(); }

  static std::string KeyNumbered(int number) {
    return fmt::format("c{:015}", number * 7919 % 100'003);
  }
  static Bounds BoundsNumbered(int number) { return {number % 20 - 20, number % 20}; }

  void Fill(int count) const {
    ProofFile file(path_);
    for (int number = 0; number < count; ++number)
      file.Keep(KeyNumbered(number), {BoundsNumbered(number), 1});
  }

  // One process's attempt at the position's margin: its bounds, and the nodes that it took.
  std::pair<Bounds, uint64_t> Attempt(const boxes::Position& position, uint64_t nodes,
                                      Worker& worker) const {
    ProofFile file(path_);
    boxes::Transpositions transpositions(16 * kMiB);
    boxes::Search search(transpositions, worker, {.proofs = &file});
    search.TryWithin(nodes, [&] { search.Margin(position); });
    return {search.Known(position), search.nodes()};
  }

  testing::TempDirectory directory_;
  const std::string path_ = directory_.PathOf("proofs");
  Worker worker_;
};

TEST_F(ProofFileTest, TwoConnectionsNarrowEachOthersBounds) {
  ProofFile one(path_);
  ProofFile other(path_);
  one.Keep("c1", {{-3, 9}, 5});
  other.Keep("c1", {{-9, 1}, 7});
  EXPECT_EQ(one.Find("c1").value().bounds.upper, 9);
  one.Flush();
  other.Flush();
  const auto [bounds, nodes] = one.Find("c1").value();
  EXPECT_EQ(std::tuple(bounds.lower, bounds.upper, nodes), std::tuple(-3, 1, 7));
  EXPECT_FALSE(one.Find("c2"));
}

TEST_F(ProofFileTest, CanBeMadeAndWrittenByManyAtOnce) {
  std::vector<std::jthread> writers(6);
  for (int number = 0; number < 6; ++number) {
    writers[number] = std::jthread([this, number] {
      ProofFile file(path_);
      file.Keep(KeyNumbered(number), {BoundsNumbered(number), 1});
      file.Flush();
    });
  }
  writers.clear();
  ProofFile file(path_);
  for (int number = 0; number < 6; ++number) EXPECT_TRUE(file.Find(KeyNumbered(number)));
}

// The row is written as docs/formats.md describes it, with the checksum from Python's zlib.
TEST_F(ProofFileTest, ReadsVersion1) {
  Database database(path_, "the test's file");
  database.Run("PRAGMA application_id = 1346522968");
  database.Run("PRAGMA user_version = 1");
  database.Run(
      "CREATE TABLE proofs (position BLOB PRIMARY KEY, lowest_margin INTEGER, "
      "highest_margin INTEGER, nodes INTEGER, checksum INTEGER) WITHOUT ROWID");
  database.Run("INSERT INTO proofs VALUES (x'63020301000006001400', -1, 3, 40000, 1065262034)");
  boxes::ReducedPosition position = {{boxes::Grid(3, 2), boxes::Rules::kClassic}, {}};
  position.linked.drawn.Add(position.linked.grid.Vertical(2, 2));
  for (const int length : {2, 3, 5}) position.loose.AddChain(length);
  const auto [bounds, nodes] = ProofFile(path_).Find(ProofStore::KeyOf(position)).value();
  EXPECT_EQ(std::tuple(bounds.lower, bounds.upper, nodes), std::tuple(-1, 3, 40'000));
}

TEST_F(ProofFileTest, RefusesOtherFilesAndLeavesThemAlone) {
  const auto expect_refusal = [&](const std::string& text) {
    const std::string before = Bytes();
    EXPECT_THAT([&] { const ProofFile file(path_); }, FailsWith(ErrorCode::kInvalidArgument, text));
    EXPECT_TRUE(Bytes() == before);
    std::filesystem::remove(path_);
  };
  for (const char* const text : {"1", "1-2 5-6 are the moves of a game\n"}) {
    directory_.Write("proofs", text);
    expect_refusal("it is not an SQLite file");
  }
  Database(path_, "").Run("CREATE TABLE mine (x)");
  expect_refusal("it is another program's database");
  Fill(1);
  Database(path_, "").Run("PRAGMA user_version = 2");
  expect_refusal("it has format version 2, and this program reads 1");
  Fill(2000);
  std::filesystem::resize_file(path_, Bytes().size() / 2);
  expect_refusal("it is damaged");
  EXPECT_THAT([&] { const ProofFile file(directory_.PathOf("missing/proofs")); },
              FailsWith(ErrorCode::kInvalidArgument, "No such file"));
}

TEST_F(ProofFileTest, GivesNoWrongBoundWhicheverBitsChange) {
  constexpr int kCount = 200;
  Fill(kCount);
  const std::string sound = Bytes();
  std::mt19937 random(1);
  int noticed = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::string bytes = sound;
    for (int flips = 0; flips < 4; ++flips) {
      char& byte = bytes[random() % bytes.size()];
      byte = static_cast<char>(byte ^ 1 << random() % 8);
    }
    try {
      ProofFile file(directory_.Write(std::to_string(trial), bytes));
      for (int number = 0; number < kCount; ++number) {
        const Bounds bounds = file.Find(KeyNumbered(number))
                                  .value_or(ProofStore::Proof{BoundsNumbered(number), 0})
                                  .bounds;
        ASSERT_EQ(std::pair(bounds.lower, bounds.upper), std::pair(number % 20 - 20, number % 20));
      }
    } catch (const Error&) {
      ++noticed;
    }
  }
  EXPECT_GT(noticed, 5);
}

TEST_F(ProofFileTest, StaysWithinItsBoundAndKeepsTheCostliest) {
  constexpr size_t kBound = 512 * kKiB;
  constexpr int kCount = 30'000;
  {
    ProofFile file(path_, kBound);
    for (int number = 0; number < kCount; ++number) {
      file.Keep(KeyNumbered(number), {BoundsNumbered(number), number % 100 == 0 ? 1'000'000U : 1U});
      if (number % 100 == 0) file.Flush();
    }
  }
  EXPECT_LE(std::filesystem::file_size(path_), kBound);
  ProofFile file(path_, kBound);
  int kept = 0;
  for (int number = 0; number < kCount; ++number) {
    const bool is_kept = file.Find(KeyNumbered(number)).has_value();
    ASSERT_TRUE(is_kept || number % 100 != 0) << number;
    kept += is_kept ? 1 : 0;
  }
  EXPECT_LT(kept, kCount / 2);
}

// The empty 3x4 is a draw: see known_values_test.cc.
TEST_F(ProofFileTest, KnownValueIsReachedByProcessesThatEachStopEarlyOnAMirrorImage) {
  constexpr uint64_t kNodesEach = 300'000;
  Bounds bounds = {-12, 12};
  int attempts = 0;
  const auto empty = [&] {
    return boxes::Position{attempts % 2 == 0 ? boxes::Grid(3, 4) : boxes::Grid(4, 3),
                           boxes::Rules::kClassic};
  };
  for (; !bounds.IsExact() && attempts < 20; ++attempts) {
    bounds = Attempt(empty(), kNodesEach, worker_).first;
    ASSERT_TRUE(bounds.lower <= 0 && bounds.upper >= 0);
  }
  EXPECT_TRUE(bounds.IsExact());
  EXPECT_GT(attempts, 1);
  EXPECT_EQ(Attempt(empty(), kNodesEach, worker_).second, 0);
}

TEST_F(ProofFileTest, IsSharedByASearchsThreads) {
  testing::HelpedWorker worker;
  const boxes::Position empty = {boxes::Grid(3, 3), boxes::Rules::kAlternating};
  // See known_values_test.cc.
  EXPECT_EQ(Attempt(empty, 1 << 30, worker).first.lower, -3);
  const auto [bounds, nodes] = Attempt(empty, 1 << 30, worker);
  EXPECT_EQ(std::tuple(bounds.lower, bounds.upper, nodes), std::tuple(-3, -3, 0));
}

}  // namespace
}  // namespace pegbox::engine

// Search with memory that is refused, and taken back.
#include <gtest/gtest.h>

#include "server/base/memory/memory_account.h"
#include "server/games/pegs/search/search.h"
#include "tests/pegs/cases.h"

namespace pegbox::pegs {
namespace {

// Refuses every second request for more, and recalls what it has granted at every 20th checkpoint.
class StingyWorker : public Worker, public MemoryAccount {
 public:
  bool TryResize(size_t bytes) override {
    if (bytes > held_ && ++requests_ % 2 == 0) {
      ++refusals;
      return false;
    }
    held_ = bytes;
    return true;
  }

  void Checkpoint() override {
    if (held_ == 0 || ++checkpoints_ % 20 != 0) return;
    ++recalls;
    throw MemoryRecalled();
  }

  int refusals = 0;
  int recalls = 0;

 private:
  size_t held_ = 0;
  int requests_ = 0;
  int checkpoints_ = 0;
};

TEST(PegSearchMemory, RefusalsAndRecallsChangeNoScore) {
  std::mt19937_64 random(1);
  const GameCase test(NamedCase("square4x4"), Rules::kFreeRemoval,
                      RandomWeights(16, -50, 99, random), std::nullopt);
  const std::vector<int> expected = plain::PegTable(test.plain);
  StingyWorker worker;
  Search search(test.game, size_t{1} << 20, worker, &worker);
  for (int trial = 0; trial < 200; ++trial) {
    const Board board = RandomBoard(16, 13 + trial % 4, random);
    ASSERT_EQ(search.Score(board), expected[board.pegs]) << test.game.shape().Format(board);
  }
  EXPECT_GT(worker.refusals, 0);
  EXPECT_GT(worker.recalls, 0);
}

}  // namespace
}  // namespace pegbox::pegs

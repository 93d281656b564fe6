#include <gmock/gmock.h>

#include <vector>

#include "server/base/pages.h"
#include "server/base/quote.h"
#include "server/base/vector_target.h"
#include "tests/support/workers.h"

namespace pegbox {
namespace {

TEST(Quote, EscapesEverythingButPrintableAscii) {
  EXPECT_EQ(Quote("a\"b\\\n\x1b[0m\xff"), R"("a\"b\\\n\x1b[0m\xff")");
}

TEST(Quote, ShortensLongText) {
  EXPECT_EQ(Quote("abcdef", 3), R"("abc"...)");
  EXPECT_EQ(Quote("abc", 3), R"("abc")");
}

TEST(Pages, AreZeroedAndWritableToTheLastByte) {
  for (const size_t bytes : {size_t{1}, size_t{2} << 20, (size_t{5} << 20) + 3}) {
    const Pages pages(bytes);
    EXPECT_EQ(pages.bytes(), bytes);
    EXPECT_EQ(pages.As<char>()[bytes - 1]++, 0);
  }
}

TEST(VectorTarget, CanBeForcedAndRestored) {
  const std::string best = VectorTargetInUse();
  for (const int64_t target : VectorTargets()) {
    const ScopedVectorTarget forced(target);
    EXPECT_EQ(VectorTargetInUse(), VectorTargetName(target));
  }
  EXPECT_EQ(VectorTargetInUse(), best);
}

TEST(ShareSteps, RunsEachStepOnceWhileHelpersComeAndGo) {
  testing::HelpedWorker worker(3);
  std::vector<int> runs(100'000);
  ShareSteps(worker, runs.size(), [&](size_t index) { ++runs[index]; });
  EXPECT_THAT(runs, ::testing::Each(1));
}

TEST(ShareSteps, StopsAtACheckpoint) {
  auto worker = testing::CancelledAfter(4);
  int runs = 0;
  EXPECT_THROW(ShareSteps(worker, 10, [&](size_t) { ++runs; }), Error);
  EXPECT_EQ(runs, 4);
}

}  // namespace
}  // namespace pegbox

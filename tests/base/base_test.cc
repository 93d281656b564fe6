#include <gmock/gmock.h>

#include <vector>

#include "server/base/memory/pages.h"
#include "server/base/quote.h"
#include "server/base/vector_target.h"
#include "tests/support/workers.h"

namespace pegbox {
namespace {

TEST(Quote, EscapesControlsAndInvalidBytes) {
  EXPECT_EQ(Quote("a\"b\\\n\x1b[0m\xff"), R"("a\"b\\\n\x1b[0m\xff")");
}

TEST(Quote, KeepsPrintableCharactersAndEscapesThoseThatHide) {
  EXPECT_EQ(Quote("é 棋谱 ● – 🎲"), "\"é 棋谱 ● – 🎲\"");
  EXPECT_TRUE(IsPrintable("é 棋谱 \"§\""));
  // A C1 control, a no-break and a zero-width space, a line separator, a right-to-left mark, a
  // Hangul filler, a surrogate, an overlong "/", and a character that is cut short.
  for (const char* hidden : {"\u009b", "\u00a0", "\u200b", "\u2028", "\u200f", "\u3164",
                             "\xed\xa0\x80", "\xc0\xaf", "\xe6\xa3"}) {
    EXPECT_THAT(Quote(hidden), ::testing::MatchesRegex(R"("(\\x[0-9a-f]{2})+")"));
    EXPECT_FALSE(IsPrintable(hidden));
  }
}

TEST(Quote, ShortensLongText) {
  EXPECT_EQ(Quote("a棋谱", 6), "\"a棋\"...");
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

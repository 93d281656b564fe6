#include "client/cli/export/pipeline.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <sstream>

#include "client/cli/export/file_name.h"
#include "client/cli/export/row_reader.h"
#include "server/base/error.h"
#include "tests/support/eventually.h"

namespace pegbox::client {
namespace {

// Each row is its index, or "?" if it ran out of time.
class NumberJob : public ExportJob {
 public:
  std::string Header() const override { return ""; }
  uint64_t RowCount() const override { return 0; }
  BatchSizes Prepare() override { return {}; }
  std::string Description() override { return ""; }
  RowState Check(uint64_t /*index*/, std::string_view /*row*/) const override { return {}; }
  bool RowsIncludeAllInputs() const override { return true; }

  Rows Solve(std::span<const uint64_t> indexes) const override {
    ++in_flight;
    const std::shared_ptr<void> leave(nullptr, [this](void*) { --in_flight; });
    Rows rows;
    for (size_t i = 0; i < indexes.size(); ++i) {
      const uint64_t index = indexes[i];
      const size_t begin = rows.text.size();
      const bool is_solved = solves(index, indexes.size());
      rows.text += is_solved ? std::to_string(index) + " " : "? ";
      if (!is_solved) rows.late.push_back({i, begin, rows.text.size()});
    }
    return rows;
  }

  UnsolvedCounts Run(uint64_t begin, uint64_t end, BatchSizes sizes, int calls, int replicas) {
    const auto write = [&](std::string_view text, uint64_t count) {
      EXPECT_EQ(std::ranges::count(text, ' '), count);
      written += text;
    };
    return RunPipeline(*this, {end - begin, [=](uint64_t n) { return begin + n; }, sizes, calls,
                               replicas, write, [&] { is_cancelled = true; }});
  }

  std::function<bool(uint64_t index, size_t batch_size)> solves = [](uint64_t, size_t) {
    return true;
  };
  mutable std::atomic<int> in_flight = 0;
  std::atomic<bool> is_cancelled = false;
  std::string written;
};

std::string Numbers(int begin, int end) {
  std::string text;
  for (int index = begin; index < end; ++index) text += std::to_string(index) + " ";
  return text;
}

TEST(Pipeline, WritesEachRowOnceAndInOrder) {
  for (const int calls : {1, 3, 16}) {
    for (const int end : {8, 9, 30, 5000}) {
      NumberJob job;
      job.Run(7, end, {2, 100}, calls, 1 + calls / 4);
      EXPECT_EQ(job.written, Numbers(7, end));
    }
  }
}

TEST(Pipeline, GoesOnPastASlowCall) {
  NumberJob job;
  std::atomic<bool> has_passed = false;
  job.solves = [&](uint64_t index, size_t) {
    if (index == 0) testing::Eventually([&] { return has_passed.load(); });
    if (index == 7) has_passed = true;
    return true;
  };
  job.Run(0, 20, {1, 1}, 2, 2);
  EXPECT_EQ(job.written, Numbers(0, 20));
}

TEST(Pipeline, GivesUpARowOnlyAfterItHadAReplicaToItself) {
  NumberJob job;
  job.solves = [&](uint64_t index, size_t batch_size) {
    return index != 40 && (index % 7 != 0 || (batch_size == 1 && job.in_flight <= 2));
  };
  EXPECT_EQ(job.Run(0, 100, {5, 5}, 8, 2).late, 1U);
  EXPECT_EQ(job.written, Numbers(0, 40) + "? " + Numbers(41, 100));
}

TEST(Pipeline, RepeatsAFailedCallAlone) {
  NumberJob job;
  std::atomic<int> failures = 0;
  job.solves = [&](uint64_t index, size_t) {
    if (index == 12 && ++failures == 1) throw Error(ErrorCode::kUnavailable, "full");
    EXPECT_TRUE(index != 12 || job.in_flight == 1);
    if (index == 62) throw Error(ErrorCode::kUnavailable, "gone");
    return true;
  };
  EXPECT_THROW(job.Run(0, 100, {5, 5}, 8, 2), Error);
  EXPECT_EQ(job.written, Numbers(0, 60));
}

TEST(Pipeline, RegainsItsCallsAfterAFailure) {
  NumberJob job;
  std::atomic<bool> has_failed = false;
  std::atomic<int> last_calls = 0;
  job.solves = [&](uint64_t index, size_t) {
    if (index == 0 && !has_failed.exchange(true)) throw Error(ErrorCode::kUnavailable, "full");
    // None of the last eight calls ends until all are in flight together.
    if (index >= 192 && ++last_calls < 8) testing::Eventually([&] { return last_calls == 8; });
    return true;
  };
  job.Run(0, 200, {1, 1}, 8, 1);
  EXPECT_EQ(job.written, Numbers(0, 200));
}

TEST(Pipeline, CancelsItsCallsWhenItCannotWrite) {
  NumberJob job;
  job.solves = [&](uint64_t index, size_t) {
    testing::Eventually([&] { return index == 0 ? job.in_flight == 2 : job.is_cancelled.load(); });
    return true;
  };
  const auto fail = [](std::string_view, uint64_t) { throw std::runtime_error("disk full"); };
  EXPECT_THROW(
      RunPipeline(job, {2, std::identity(), {1, 1}, 2, 1, fail, [&] { job.is_cancelled = true; }}),
      std::runtime_error);
  EXPECT_TRUE(job.is_cancelled);
}

TEST(RowReader, KeepsOnlyWholeGzipMembers) {
  const std::string long_row = Numbers(0, 50'000) + '\n';
  const std::string first = GzipMember(long_row);
  const std::string second = GzipMember("b\n");
  for (size_t kept = 0; kept <= second.size(); ++kept) {
    std::istringstream file(first + second.substr(0, kept));
    RowReader reader(file, {RowFormat::kCsv, /*gzip=*/true});
    ASSERT_TRUE(reader.Next() == long_row);
    while (reader.Next()) continue;
    const bool is_whole = kept == second.size();
    EXPECT_EQ(reader.valid_prefix().bytes, first.size() + (is_whole ? kept : 0));
    EXPECT_EQ(reader.valid_prefix().rows, is_whole ? 2U : 1U);
  }
}

TEST(FileName, MisleadsOnlyWhereItNamesOtherContent) {
  EXPECT_EQ(FormatImpliedBy("a.jsonl.gz", true), RowFormat::kJsonLines);
  for (const char* name : {"a.csv", "a.txt", "rows", "a.json.d/rows"}) {
    EXPECT_FALSE(FileNameWarning(name, RowFormat::kCsv, false)) << name;
  }
  for (const char* name : {"a.csv.gz", "a.jsonl", "a.JSON", "a.parquet", "a.tsv"}) {
    EXPECT_TRUE(FileNameWarning(name, RowFormat::kCsv, false)) << name;
  }
  EXPECT_FALSE(FileNameWarning("a.jsonl.gz", RowFormat::kJsonLines, true));
  EXPECT_TRUE(FileNameWarning("a.jsonl", RowFormat::kJsonLines, true));
  EXPECT_TRUE(FileNameWarning("a.csv.gz", RowFormat::kJsonLines, true));
}

}  // namespace
}  // namespace pegbox::client

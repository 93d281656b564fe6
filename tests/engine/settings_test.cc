// Sizes, the container's limits, and warm tables.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "server/engine/machine.h"
#include "server/engine/warm_tables.h"
#include "tests/engine/outcomes.h"
#include "tests/support/process.h"

namespace pegbox::engine {
namespace {

TEST(UnitsTest, ReadsSizes) {
  EXPECT_EQ(ParseBytes("1GiB"), 1'073'741'824);
  EXPECT_EQ(ParseBytes("1.5 gb"), 1'500'000'000);
  EXPECT_EQ(ParseBytes("512Mi"), 536'870'912);
  EXPECT_EQ(ParseBytes("4096"), 4096);
  for (const char* text : {"", "GiB", "-1GiB", "1,5GiB", "1GiBs", "1e9", "nan", "inf", "17TiB"}) {
    EXPECT_THAT([&] { ParseBytes(text); }, FailsWith(ErrorCode::kInvalidArgument, "512MiB"))
        << text;
  }
}

ContainerLimits LimitsOf(const std::map<std::string, std::string>& files) {
  const testing::TempDirectory root;
  for (const auto& [name, contents] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.PathOf(name)).parent_path());
    root.Write(name, contents);
  }
  return ReadContainerLimits(root.path());
}

TEST(MachineTest, TakesTheTightestAncestorInVersion2) {
  const ContainerLimits limits = LimitsOf({{"proc/self/cgroup", "0::/pod/app\n"},
                                           {"sys/fs/cgroup/pod/memory.max", "536870912\n"},
                                           {"sys/fs/cgroup/pod/cpu.max", "max 100000\n"},
                                           {"sys/fs/cgroup/pod/app/memory.max", "max\n"},
                                           {"sys/fs/cgroup/pod/app/cpu.max", "50000 100000\n"}});
  EXPECT_EQ(limits.cpus, 0.5);
  EXPECT_EQ(DefaultThreads(limits), 1);
  EXPECT_EQ(DefaultMemory(limits), 384 * kMiB);
}

TEST(MachineTest, ReadsVersion1WhereOnlyTheContainersOwnGroupIsMounted) {
  const ContainerLimits limits =
      LimitsOf({{"proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n"},
                {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"},
                {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "250000\n"},
                {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.cpus, 2.5);
  EXPECT_EQ(DefaultMemory(limits), kGiB);
}

TEST(MachineTest, HasDefaultsWithoutAContainer) {
  const ContainerLimits limits = LimitsOf({});
  EXPECT_EQ(limits.cpus, std::nullopt);
  EXPECT_GE(DefaultThreads(limits), 1);
  EXPECT_EQ(DefaultMemory(limits), kGiB);
}

WeightSets TwoSets() {
  return {{"ones", pegs::Weights::Unit(19)}, {"ten", pegs::Weights::Unit(10)}};
}

TEST(WarmTablesTest, OnlySetsOf19AreWarmedWithoutAsking) {
  EXPECT_THAT(ContestTableNames(TwoSets()),
              ::testing::ElementsAre("3x3-alternating", "3x3-classic", "hex19-free-removal",
                                     "hex19-free-removal:ones"));
}

TEST(WarmTablesTest, BuildsEachTableOnce) {
  std::vector<std::string> built;
  const WarmTables tables({.weight_sets = TwoSets(),
                           .warm = {"2x3-classic", "triangle10-jumps-only:ten",
                                    "triangle10-jumps-only", "2x3-classic"}},
                          [&](const WarmTable& table) { built.push_back(table.name); });
  EXPECT_THAT(built, ::testing::ElementsAre("2x3-classic", "triangle10-jumps-only:ten"));
  EXPECT_NE(tables.Find(TableSpec({2, 3}, boxes::Rules::kClassic).Key()), nullptr);
  EXPECT_EQ(tables.Find(TableSpec({3, 2}, boxes::Rules::kClassic).Key()), nullptr);
  EXPECT_EQ(tables.Find(TableSpec({2, 3}, boxes::Rules::kAlternating).Key()), nullptr);
}

TEST(WarmTablesTest, RefusesWithTheCause) {
  const auto warming = [](const char* name) {
    return [name] {
      const WarmTables tables({.memory_bytes = 64 * kMiB, .weight_sets = TwoSets(), .warm = {name}},
                              nullptr);
    };
  };
  constexpr ErrorCode kInvalid = ErrorCode::kInvalidArgument;
  EXPECT_THAT(warming("3x4-classic"), FailsWith(kInvalid, "--memory is 64.0 MiB; raise it"));
  EXPECT_THAT(warming("3x4-classic"), FailsWith(kInvalid, "MiB for 3x4-classic"));
  EXPECT_THAT(warming("9x9-classic"), FailsWith(kInvalid, "whatever its --memory; drop the flag"));
  EXPECT_THAT(warming("0x3-classic"), FailsWith(kInvalid, "out of range"));
  EXPECT_THAT(warming("hex19-jumps-only:ten"), FailsWith(kInvalid, "found 10 weights"));
  EXPECT_THAT(warming("hex19-jumps-only:x"), FailsWith(ErrorCode::kNotFound, "ones, ten"));
  for (const char* name : {"", "3x4", "3x-classic", "3x4-classic:ten", "hex19-classic"}) {
    EXPECT_THAT(warming(name), FailsWith(kInvalid, "named like 3x4-classic")) << name;
  }
}

}  // namespace
}  // namespace pegbox::engine

// An export over two replicas against one, each held to a core of its own.
#include <fmt/core.h>
#include <sched.h>

#include <deque>

#include "tests/bench/bench.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

// Runs `start` on the nth core that this process may use. A new process keeps to that core.
template <typename Start>
void OnCore(int nth, Start start) {
  cpu_set_t all;
  sched_getaffinity(0, sizeof all, &all);
  RequireAgreement(CPU_COUNT(&all) > nth, "the benchmark needs two cores");
  int core = 0;
  while (!CPU_ISSET(core, &all) || nth-- > 0) ++core;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(core, &one);
  sched_setaffinity(0, sizeof one, &one);
  start();
  sched_setaffinity(0, sizeof all, &all);
}

// The servers are new, so that they have proven nothing yet.
double TimeExport(int replicas, const std::string& prefix, std::vector<std::string> arguments,
                  const std::string& input, std::string& rows) {
  std::deque<testing::ServerProcess> servers;
  std::string addresses;
  for (int core = 0; core < replicas; ++core) {
    OnCore(core, [&] { servers.emplace_back(); });
    addresses += (core == 0 ? prefix : ",") + servers.back().address();
  }
  arguments.insert(arguments.begin(),
                   {testing::ProgramPath("pegbox"), "--server", addresses, "export"});
  testing::Finished run;
  const double seconds = Seconds([&] { run = testing::RunProgram({arguments, input}); });
  RequireAgreement(run.status == 0, run.err);
  rows = std::move(run.out);
  return seconds;
}

void CompareReplicas(const std::string& name, const std::string& prefix) {
  const std::vector<std::string> sample = {"--sample", "2000", "--undrawn", "32..38",
                                           "--size",   "5x5",  "--rules",   "classic"};
  std::string of_one;
  std::string of_two;
  const Times times = Interleave(
      3, [&] { return TimeExport(1, prefix, sample, "", of_one); },
      [&] { return TimeExport(2, prefix, sample, "", of_two); });
  RequireAgreement(of_one == of_two, name);
  Report(name, "one replica", times, 1.8);
}

void CompareOrders() {
  constexpr int kEach = 50'000;
  const auto row = [](int grid, uint64_t number) {
    const uint64_t bits = number * 0x9E3779B97F4A7C15;
    return grid == 0 ? fmt::format("2,2,{:012b}\n", bits >> 52)
                     : fmt::format("3,3,{:024b}\n", bits >> 40);
  };
  std::string sorted = "rows,columns,drawn\n";
  std::string mixed = sorted;
  for (int i = 0; i < 2 * kEach; ++i) {
    sorted += row(i / kEach, i % kEach);
    mixed += row(i % 2, i / 2);
  }
  std::string rows;
  Report("a list whose grids alternate", "sorted",
         Interleave(
             7,
             [&] {
               return TimeExport(1, "", {"--file", "-"}, sorted, rows);
             },
             [&] {
               return TimeExport(1, "", {"--file", "-"}, mixed, rows);
             }),
         0);
}

void RunExports(const Options& /*options*/) {
  CompareReplicas("two replicas in a list", "");
  CompareReplicas("two addresses of one target", "ipv4:");
  CompareOrders();
}

const Part kExportPart("export", "An export over two one-core replicas, and of mixed grids",
                       RunExports);

}  // namespace
}  // namespace pegbox::bench

// Runs a server under a mix of good, bad, cancelled and oversized calls, checks every outcome, then
// under bursts, and reports the server's memory.
#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "server/base/units.h"
#include "tests/load/bursts.h"
#include "tests/load/trials.h"
#include "tests/load/usage.h"
#include "tests/support/http_client.h"
#include "tests/support/process.h"

namespace pegbox::load {
namespace {

constexpr int kCallers = 16;
constexpr int kReadings = 10;
constexpr int kMemoryMiB = 1024;

void WatchMemory(pid_t server, const Crowd& crowd, Clock::duration duration) {
  const auto start = Clock::now();
  for (int reading = 1; reading <= kReadings && !crowd.failed(); ++reading) {
    const auto elapsed = duration * reading / kReadings;
    std::this_thread::sleep_until(start + elapsed);
    fmt::print("after {:>8}: {:4.0f} MiB resident\n", FormatDuration(elapsed), ResidentMiB(server));
    std::fflush(stdout);
  }
}

void CheckPeakMemory(const testing::ServerProcess& server, int memory_mib) {
  const double peak = PeakResidentMiB(server.pid());
  fmt::print("peak memory {:.0f} MiB, of {} allowed\n", peak, memory_mib + kSpareMiB);
  if (peak > memory_mib + kSpareMiB) throw std::runtime_error("the server used too much memory");
}

std::vector<std::string> FlagsFor(int memory_mib) {
  return {"--memory", fmt::format("{}MiB", memory_mib), "--http-listen", "127.0.0.1:0"};
}

// Every call must be answered or, if `may_refuse`, refused as UNAVAILABLE.
void CheckBurst(testing::ServerProcess& server, std::string_view name, const std::string& call,
                int callers, bool may_refuse) {
  const BurstResult burst = Burst(server.HttpPort(), call, callers);
  fmt::print("{} {} at once: {} answered, {} refused, all within {}; health checks within {}\n",
             callers, name, burst.answered, burst.refused, FormatDuration(burst.slowest_reply),
             FormatDuration(burst.slowest_health_check));
  if (burst.answered == 0 || burst.answered + (may_refuse ? burst.refused : 0) != callers) {
    throw std::runtime_error("some of those calls failed");
  }
}

// Each burst meets a server whose transposition table is full.
void CheckBursts(int memory_mib) {
  fmt::print("bursts, against --memory {}MiB\n", memory_mib);
  testing::ServerProcess server(FlagsFor(memory_mib));
  Random random(1);
  const Connection connection(server.address());
  for (int search = 0; search < 300 && ResidentMiB(server.pid()) < memory_mib / 2.0 + 30;
       ++search) {
    connection.ExpectFailure(grpc::DEADLINE_EXCEEDED, Opening(random), {std::chrono::seconds(2)});
  }
  CheckBurst(server, "gzipped batches", MoveMarginsCall(true), 100, true);
  CheckBurst(server, "batches", MoveMarginsCall(false), 64, true);
  CheckBurst(server, "analyses of 10x10", LargeAnalysisCall(random), 600, true);
  CheckBurst(server, "reviews of 10x10", LargeReviewCall(random), 200, memory_mib < kMemoryMiB);
  CheckPeakMemory(server, memory_mib);
}

// Throws at the first fault.
void Soak(Clock::duration duration) {
  const std::vector<NamedTrial> trials = SoakTrials();
  std::vector<std::atomic<int64_t>> passed(trials.size());
  testing::ServerProcess server(FlagsFor(kMemoryMiB));
  fmt::print("{} callers, against --memory {}MiB\n", kCallers, kMemoryMiB);
  Crowd crowd(server.address(), kCallers, [&](const Connection& connection, Random& random) {
    const int kind = random.Between(0, static_cast<int>(trials.size()) - 1);
    try {
      trials[kind].trial(connection, random);
    } catch (const Refused&) {
      throw;
    } catch (const std::exception& error) {
      throw std::runtime_error(trials[kind].name + ": " + error.what());
    }
    ++passed[kind];
  });
  WatchMemory(server.pid(), crowd, duration);
  const Crowd::Tally tally = crowd.Finish();

  for (size_t kind = 0; kind < trials.size(); ++kind) {
    fmt::print("{:>9}  {}\n", passed[kind].load(), trials[kind].name);
    if (passed[kind] == 0) throw std::runtime_error("never answered: " + trials[kind].name);
  }
  fmt::print("{} outcomes were right and none wrong; {} calls were refused as UNAVAILABLE\n",
             tally.passed, tally.refused);
  // By now its caches of tables are full too.
  CheckBurst(server, "batches", MoveMarginsCall(false), 64, true);
  CheckPeakMemory(server, kMemoryMiB);

  server.Signal(SIGTERM);
  if (const testing::Finished end = server.Wait(); end.status != 0) {
    throw std::runtime_error(fmt::format("the server's status was {}:\n{}", end.status, end.err));
  }
}

}  // namespace
}  // namespace pegbox::load

int main(int argc, char** argv) {
  try {
    if (argc > 2) throw std::runtime_error("the only argument is a duration, such as 30s or 10m");
    pegbox::load::Soak(pegbox::ParseDuration(argc > 1 ? argv[1] : "10m"));
    for (const int memory_mib : {128, 512, pegbox::load::kMemoryMiB})
      pegbox::load::CheckBursts(memory_mib);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "soak: %s\n", error.what());
    return 1;
  }
}

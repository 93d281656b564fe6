// Runs a server under a mix of good, bad, cancelled and oversized calls, checks every outcome, and
// reports the server's memory.
#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "server/base/units.h"
#include "tests/load/trials.h"
#include "tests/load/usage.h"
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

// Throws at the first fault.
void Soak(Clock::duration duration) {
  const std::vector<NamedTrial> trials = SoakTrials();
  std::vector<std::atomic<int64_t>> passed(trials.size());
  testing::ServerProcess server({"--memory", fmt::format("{}MiB", kMemoryMiB)});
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
  const double peak = PeakResidentMiB(server.pid());
  fmt::print("{} outcomes were right and none wrong; {} calls were refused as UNAVAILABLE\n",
             tally.passed, tally.refused);
  fmt::print("peak memory {:.0f} MiB, of {} allowed\n", peak, kMemoryMiB + kSpareMiB);
  if (peak > kMemoryMiB + kSpareMiB) throw std::runtime_error("the server used too much memory");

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
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "soak: %s\n", error.what());
    return 1;
  }
}

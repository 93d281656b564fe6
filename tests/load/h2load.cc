#include "tests/load/h2load.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <vector>

#include "tests/load/usage.h"
#include "tests/support/process.h"

namespace pegbox::load {
namespace {

// Before each message gRPC sends a flag for compression, and a big-endian length.
constexpr size_t kPrefixBytes = 5;

std::string Framed(const std::string& bytes) {
  std::string prefix(1, '\0');
  for (const int shift : {24, 16, 8, 0}) prefix += static_cast<char>(bytes.size() >> shift);
  return prefix + bytes;
}

// Each line of the log has a call's start, its HTTP status and its latency, in microseconds.
CallTimes ReadLog(const std::string& path, double cpu_seconds) {
  std::ifstream log(path);
  std::vector<double> latencies;
  double first_start = std::numeric_limits<double>::max();
  double last_end = 0;
  for (double start = 0, status = 0, latency = 0; log >> start >> status >> latency;) {
    first_start = std::min(first_start, start);
    last_end = std::max(last_end, start + latency);
    latencies.push_back(latency / 1e6);
  }
  std::ranges::sort(latencies);
  const auto calls = static_cast<double>(latencies.size());
  return {(last_end - first_start) / 1e6 / calls, cpu_seconds / calls,
          latencies.at(latencies.size() / 2), latencies.at(latencies.size() * 99 / 100)};
}

}  // namespace

CallTimes RunH2load(const Barrage& barrage) {
  const testing::TempDirectory directory;
  const std::string body =
      directory.Write("request", barrage.is_json ? barrage.request : Framed(barrage.request));
  const std::string log = directory.PathOf("log");
  const double cpu_before = CpuSeconds(barrage.server);
  const testing::Finished run = testing::RunProgram(
      {{"h2load", fmt::format("--requests={}", barrage.traffic.calls),
        fmt::format("--clients={}", barrage.traffic.connections),
        fmt::format("--max-concurrent-streams={}", barrage.traffic.in_flight_each),
        "--connection-inactivity-timeout=30",
        barrage.is_json ? "--header=content-type: application/json"
                        : "--header=content-type: application/grpc",
        barrage.is_json ? "--h1" : "--header=te: trailers", "--data=" + body, "--log-file=" + log,
        "http://" + barrage.address + barrage.path}});
  const double cpu_seconds = CpuSeconds(barrage.server) - cpu_before;

  const size_t data_bytes =
      barrage.traffic.calls * ((barrage.is_json ? 0 : kPrefixBytes) + barrage.reply_bytes);
  if (run.status != 0 || run.out.find(fmt::format("({}) data", data_bytes)) == std::string::npos) {
    throw std::runtime_error(
        fmt::format("h2load ended with status {}, without {} bytes of data:\n{}", run.status,
                    data_bytes, run.out + run.err));
  }
  return ReadLog(log, cpu_seconds);
}

}  // namespace pegbox::load

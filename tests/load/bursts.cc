#include "tests/load/bursts.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <thread>

#include "server/base/files/gzip.h"
#include "tests/support/http_client.h"

namespace pegbox::load {

using testing::HttpCall;
using testing::HttpClient;

BurstResult Burst(int port, const std::string& call, int callers) {
  BurstResult result;
  std::mutex mutex;
  std::deque<HttpClient> clients;
  while (std::ssize(clients) < callers) clients.emplace_back(port);
  std::jthread checker([&](const std::stop_token& stop) {
    for (HttpClient client(port); !stop.stop_requested();) {
      const auto start = std::chrono::steady_clock::now();
      client.Ask(testing::HttpGet("/healthz"));
      result.slowest_health_check =
          std::max(result.slowest_health_check, std::chrono::steady_clock::now() - start);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  std::deque<std::jthread> threads;
  for (HttpClient& client : clients) {
    threads.emplace_back([&] {
      const auto start = std::chrono::steady_clock::now();
      const int status = client.Ask(call).status;
      const std::lock_guard lock(mutex);
      result.slowest_reply =
          std::max(result.slowest_reply, std::chrono::steady_clock::now() - start);
      result.answered += status == 200 ? 1 : 0;
      result.refused += status == 503 ? 1 : 0;
    });
  }
  threads.clear();
  checker = {};
  return result;
}

std::string MoveMarginsCall(bool gzipped) {
  std::string json = R"({"withMoveMargins": true, "positions": [0)";
  for (int count = 1; count < kFullMaskBatch; ++count) json += ",0";
  json += "]}";
  if (!gzipped) return HttpCall("EvaluatePositions", json);
  return HttpCall("EvaluatePositions", GzipMember(json), "Content-Encoding: gzip\r\n");
}

// The bytes of a PredictWinnerRequest with only a grid, a rule and moves are also those of the
// requests below.
std::string LargeAnalysisCall(Random& random) {
  v1::AnalyzePositionRequest request;
  request.ParseFromString(RandomGame(random, 10, 10, true, 210).request.SerializeAsString());
  request.mutable_time_limit()->set_seconds(3);
  return HttpCall("AnalyzePosition", request.SerializeAsString(), "", "application/proto");
}

std::string LargeReviewCall(Random& random) {
  return HttpCall("ReviewGame", RandomGame(random, 10, 10, true, 0).request.SerializeAsString(),
                  "Connect-Timeout-Ms: 1000\r\n", "application/proto");
}

}  // namespace pegbox::load

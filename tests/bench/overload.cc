// Measures each promise that the server makes about latency, memory and stopping under load.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <list>

#include "pegbox/v1/solver_service.pb.h"
#include "tests/bench/bench.h"
#include "tests/load/crowd.h"
#include "tests/load/usage.h"
#include "tests/network/client.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using grpc::StatusCode;
using load::Connection;
using load::Crowd;
using load::Random;
using load::Trial;
using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr int kMemoryMiB = 256;

void ReportPromise(std::string_view what, double measured, double limit, std::string_view unit) {
  Note(fmt::format("  {:<58} {:7.2f} {:<3}  limit {:.4g}: {}", what, measured, unit, limit,
                   measured <= limit ? "met" : "SHORT"));
}

double Milliseconds(const std::function<void()>& work) { return 1000 * Seconds(work); }

v1::PredictWinnerRequest Classic5x5(Random& random, int undrawn) {
  return load::RandomGame(random, 5, 5, /*classic=*/true, undrawn).request;
}

void Predict(const Connection& server, const v1::PredictWinnerRequest& request) {
  server.Call<v1::PredictWinnerResponse>(request);
}

// Sorted. The calls are spaced out, so that each finds the server as a newcomer would.
std::vector<double> Latencies(int count, const std::function<void()>& call) {
  std::vector<double> latencies(count);
  for (double& latency : latencies) {
    std::this_thread::sleep_for(milliseconds(1));
    latency = Milliseconds(call);
  }
  std::ranges::sort(latencies);
  return latencies;
}

struct Hint {
  v1::PredictWinnerRequest request;
  double idle_ms;
};

// Of some random 5x5 middle games, the one whose time on an idle server is nearest to 50 ms. That
// server is this function's own, so no other can remember the answer.
Hint FindHint(Random& random) {
  const testing::ServerProcess process;
  const Connection server(process.address());
  const auto distance = [](double ms) { return std::abs(std::log(ms / 50)); };
  Hint best{{}, 0};
  for (int tries = 0, undrawn = 32; tries < 40; ++tries) {
    Hint hint{Classic5x5(random, undrawn), 0};
    hint.idle_ms = Milliseconds([&] { Predict(server, hint.request); });
    undrawn += hint.idle_ms < 50 ? 1 : -1;
    if (distance(hint.idle_ms) < distance(best.idle_ms)) best = hint;
  }
  return best;
}

struct FastCalls {
  double health_ms;
  double look_up_ms;
};

FastCalls MedianLatencies(const Connection& server) {
  constexpr int kCalls = 1000;
  v1::ScoreBoardRequest warm;
  warm.set_board(std::string(load::kHexCells, '#'));
  return {Latencies(kCalls, [&] { server.CheckHealth(); })[kCalls / 2],
          Latencies(kCalls, [&] { server.Call<v1::ScoreBoardResponse>(warm); })[kCalls / 2]};
}

// Asks for an opening, and cancels it after `patience`.
Trial Searching(seconds patience) {
  return [=](const Connection& server, Random& random) {
    server.ExpectFailure(StatusCode::CANCELLED, Opening(random), {.cancel_after = patience});
  };
}

Trial FullBatches() {
  Random random(1);
  v1::BatchScoreBoardsRequest boards;
  v1::EvaluatePositionsRequest positions;
  positions.set_with_best_moves(true);
  for (int i = 0; i < load::kFullMaskBatch; ++i) {
    boards.add_boards(random.Mask(load::kHexCells));
    positions.add_positions(random.Mask(24));
  }
  v1::BatchPredictWinnersRequest games;
  for (int i = 0; i < load::kFullGameBatch; ++i) {
    *games.add_requests() = RandomGame(random, 10, 10, /*classic=*/true, /*undrawn=*/8).request;
  }
  return [=](const Connection& server, Random& choice) {
    const int kind = choice.Between(0, 2);
    if (kind == 0) server.Call<v1::BatchScoreBoardsResponse>(boards);
    if (kind == 1) server.Call<v1::EvaluatePositionsResponse>(positions);
    if (kind == 2) server.Call<v1::BatchPredictWinnersResponse>(games);
  };
}

void MeasureMemory(const std::string& what, int callers, const Trial& trial) {
  const testing::ServerProcess server({"--memory", fmt::format("{}MiB", kMemoryMiB)});
  Crowd crowd(server.address(), callers, trial);
  std::this_thread::sleep_for(seconds(6));
  const Crowd::Tally tally = crowd.Finish();
  if (tally.passed == 0) throw std::runtime_error("the server refused every call of " + what);
  ReportPromise(fmt::format("{} ({} calls, {} refused)", what, tally.passed, tally.refused),
                load::PeakResidentMiB(server.pid()), kMemoryMiB + load::kSpareMiB, "MiB");
}

// From when the caller gives up until no thread of the server is at work.
void MeasureStop(const std::string& what, const load::Message& request, milliseconds patience) {
  const testing::ServerProcess process({"--memory", "4GiB"});
  const Connection server(process.address());
  const auto await_rest = [&] {
    // A working server can be caught between two threads once, but not five times running.
    for (int quiet = 0; quiet < 5; quiet = load::IsWorking(process.pid()) ? 0 : quiet + 1) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  };
  server.ExpectFailure(StatusCode::CANCELLED, request, {.cancel_after = patience});
  const double after_cancel = Milliseconds(await_rest);
  server.ExpectFailure(StatusCode::DEADLINE_EXCEEDED, request, {.deadline = patience});
  const double after_deadline = Milliseconds(await_rest);
  ReportPromise(what, std::max(after_cancel, after_deadline), 100, "ms");
}

v1::ScoreBoardRequest FullSquare(Random& random, int rows, int columns) {
  v1::ScoreBoardRequest request;
  request.set_shape(fmt::format("square{}x{}", rows, columns));
  request.set_rules(v1::PEG_RULES_FREE_REMOVAL);
  request.set_board(std::string(rows * columns, '#'));
  for (const int weight : random.Weights(rows * columns)) request.add_weights(weight);
  return request;
}

void MeasureLatency() {
  Random random(1);
  const Hint hint = FindHint(random);
  const testing::ServerProcess process({"--grace", "0"});
  const Connection server(process.address());
  const FastCalls idle = MedianLatencies(server);

  const auto info = server.Call<v1::GetServerInfoResponse>(v1::GetServerInfoRequest());
  const int searches = 4 * static_cast<int>(info.limits().threads());
  Note(fmt::format("Latency, with {} workers on {} 5x5 openings", info.limits().threads(),
                   searches));
  Crowd crowd(process.address(), searches, Searching(seconds(30)));
  std::this_thread::sleep_for(seconds(1));

  const FastCalls busy = MedianLatencies(server);
  ReportPromise(fmt::format("median health check ({:.2f} ms when idle)", idle.health_ms),
                busy.health_ms, 3 * idle.health_ms, "ms");
  ReportPromise(fmt::format("median warm look-up ({:.2f} ms when idle)", idle.look_up_ms),
                busy.look_up_ms, 3 * idle.look_up_ms, "ms");
  const auto new_weights = [&] { server.Call<v1::ScoreBoardResponse>(load::NewWeights(random)); };
  ReportPromise("slowest of 20 with new hex19 weights", Latencies(20, new_weights).back(), 1000,
                "ms");
  const auto endgame = [&] { Predict(server, Classic5x5(random, 20)); };
  ReportPromise("slowest of 20 endgames of 20 edges", Latencies(20, endgame).back(), 1000, "ms");
  ReportPromise(fmt::format("a 5x5 hint ({:.0f} ms when idle)", hint.idle_ms),
                Milliseconds([&] { Predict(server, hint.request); }), 3000, "ms");

  process.Signal(SIGTERM);  // Ends the searches.
  crowd.Finish();
}

// One worker has a crowd of hard weighted boards, which have had time to fill its memory.
void MeasureEasyPegs() {
  Random random(1);
  v1::ScoreBoardRequest easy;
  easy.set_shape("english33");
  easy.set_rules(v1::PEG_RULES_FREE_REMOVAL);
  easy.set_board("#.#/.##/##.#.##/.##.#../#.##..#/##./#.#");
  for (int cell = 0; cell < 33; ++cell) easy.add_weights(random.Between(1, 100));

  const testing::ServerProcess process({"--threads", "1", "--grace", "0", "--memory", "256MiB"});
  const Connection server(process.address());
  const auto ask = [&] { server.Call<v1::ScoreBoardResponse>(easy); };
  const double idle_ms = Milliseconds(ask);
  Crowd crowd(process.address(), 18, [](const Connection& connection, Random& choice) {
    connection.ExpectFailure(StatusCode::DEADLINE_EXCEEDED, FullSquare(choice, 5, 8));
  });
  std::this_thread::sleep_for(seconds(30));
  ReportPromise(fmt::format("19 pegs beside 18 hard boards ({:.0f} ms when idle)", idle_ms),
                Milliseconds(ask), 3 * idle_ms, "ms");
  process.Signal(SIGTERM);
  crowd.Finish();
}

// Each core also has two threads of another program that never rest.
void MeasureBurstOfMoves() {
  const testing::ServerProcess server;
  const testing::Client client(server.address());
  client.Start(testing::QuickRequest()).Wait();
  std::vector<std::jthread> hogs(2 * size_t{std::thread::hardware_concurrency()});
  for (std::jthread& hog : hogs) {
    hog = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  const auto request = load::OnGridOf<v1::ChooseMoveRequest>(testing::EndlessRequest());
  int64_t failed = 0;
  for (int round = 0; round < 10; ++round) {
    std::list<testing::PendingCall> burst;
    while (burst.size() < 200) burst.push_back(client.Start(request, milliseconds(500)));
    failed += 200 - std::ranges::count(burst, StatusCode::OK, &testing::PendingCall::code);
  }
  ReportPromise("no move, of 10 bursts of 200 with 0.5 s on a busy host",
                static_cast<double>(failed), 0, "");
}

void RunOverload(const Options& /*options*/) {
  MeasureLatency();
  MeasureEasyPegs();
  MeasureBurstOfMoves();

  Note(fmt::format("Peak resident memory, with --memory {}MiB", kMemoryMiB));
  MeasureMemory("endless new weights", 16, [](const Connection& server, Random& random) {
    server.Call<v1::ScoreBoardResponse>(load::NewWeights(random));
  });
  MeasureMemory("long searches", 16, Searching(seconds(8)));
  MeasureMemory("200 callers of full batches", 200, FullBatches());

  Note("Time to stop, after a cancellation or a deadline");
  Random random(1);
  MeasureStop("a 5x5 search", load::Opening(random), seconds(1));
  MeasureStop("a peg search", FullSquare(random, 5, 8), seconds(1));
  MeasureStop("a large peg table", FullSquare(random, 4, 7), milliseconds(100));
}

const Part kOverloadPart("overload", "What the server promises under load", RunOverload);

}  // namespace
}  // namespace pegbox::bench

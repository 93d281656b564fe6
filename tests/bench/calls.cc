// The call path under h2load: single calls against a server that does nothing, batches against
// single calls, and both against another build.
#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <array>
#include <vector>

#include "tests/bench/bench.h"
#include "tests/load/connection.h"
#include "tests/load/h2load.h"
#include "tests/load/requests.h"
#include "tests/reference/plain_pegs.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using load::Barrage;
using load::CallTimes;
using load::kFullMaskBatch;
using load::kHexCells;

constexpr int kRounds = 31;
constexpr load::Traffic kSingleCalls{.calls = 10'000, .connections = 4, .in_flight_each = 16};
constexpr load::Traffic kBatches{.calls = 100, .connections = 2, .in_flight_each = 2};

// A server, and a request for each measurement. Each request's reply is checked once against the
// plain solvers, and h2load then has to get a reply of that size every time.
class Workloads {
 public:
  explicit Workloads(const std::vector<std::string>& flags = {}) : server_(flags) {}

  Barrage BatchPredictWinners() {
    v1::BatchPredictWinnersRequest request;
    std::vector<plain::BoxesGame> games;
    for (int i = 0; i < load::kFullGameBatch; ++i) {
      const load::Game game = load::RandomGame(random_, 3, 3, /*classic=*/false, /*undrawn=*/10);
      *request.add_requests() = game.request;
      games.push_back(game.plain);
    }
    const auto reply = connection_.Call<v1::BatchPredictWinnersResponse>(request);
    RequireAgreement(std::ranges::equal(reply.responses(), games,
                                        [](const auto& one, const plain::BoxesGame& game) {
                                          return one.first_score() == game.FinalScores()[0];
                                        }),
                     "BatchPredictWinners");
    return Repeating(request, reply, kBatches);
  }

  Barrage ScoreBoard() {
    v1::ScoreBoardRequest request;
    const uint64_t board = random_.Mask(kHexCells);
    request.set_board(load::BoardText(board, kHexCells));
    const auto reply = connection_.Call<v1::ScoreBoardResponse>(request);
    RequireAgreement(reply.score() == scores_[board], "ScoreBoard");
    return Repeating(request, reply, kSingleCalls);
  }

  Barrage PredictWinner() {
    const load::Game game = load::RandomGame(random_, 3, 3, /*classic=*/false, /*undrawn=*/12);
    const auto reply = connection_.Call<v1::PredictWinnerResponse>(game.request);
    const std::array scores{reply.first_score(), reply.second_score()};
    RequireAgreement(scores == game.plain.FinalScores(), "PredictWinner");
    return Repeating(game.request, reply, kSingleCalls);
  }

  Barrage BatchScoreBoards() {
    v1::BatchScoreBoardsRequest request;
    for (int i = 0; i < kFullMaskBatch; ++i) request.add_boards(random_.Mask(kHexCells));
    const auto reply = connection_.Call<v1::BatchScoreBoardsResponse>(request);
    RequireAgreement(std::ranges::equal(reply.scores(), request.boards(), {}, {},
                                        [&](uint64_t board) { return scores_[board]; }),
                     "BatchScoreBoards");
    return Repeating(request, reply, kBatches);
  }

  Barrage EvaluatePositions() {
    const plain::BoxesTable table(3, 3, /*extra_turn=*/false);
    v1::EvaluatePositionsRequest request;
    for (int i = 0; i < kFullMaskBatch; ++i) request.add_positions(random_.Mask(24));
    const auto reply = connection_.Call<v1::EvaluatePositionsResponse>(request);
    RequireAgreement(std::ranges::equal(reply.margins(), request.positions(), {}, {},
                                        [&](uint64_t drawn) { return table.Margin(drawn); }),
                     "EvaluatePositions");
    return Repeating(request, reply, kBatches);
  }

  // The last of the requests above, in JSON. HTTP/1.1 needs a connection for each call in flight.
  Barrage SameOverHttp() {
    Barrage barrage = last_in_json_;
    barrage.address = fmt::format("127.0.0.1:{}", server_.HttpPort());
    return barrage;
  }

 private:
  static std::string Json(const load::Message& message) {
    std::string json;
    RequireAgreement(google::protobuf::util::MessageToJsonString(message, &json).ok(), "JSON");
    return json;
  }

  Barrage Repeating(const load::Message& request, const load::Message& reply,
                    load::Traffic traffic) {
    last_in_json_ = {"",
                     server_.pid(),
                     load::MethodPath(request),
                     Json(request),
                     Json(reply).size(),
                     {traffic.calls, traffic.connections * traffic.in_flight_each, 1},
                     true};
    return {server_.address(),           server_.pid(),        load::MethodPath(request),
            request.SerializeAsString(), reply.ByteSizeLong(), traffic};
  }

  testing::ServerProcess server_;
  load::Connection connection_{server_.address()};
  load::Random random_{1};
  Barrage last_in_json_ = {};
  std::vector<int> scores_ =
      plain::PegTable({plain::NamedPegShape("hex19"), std::vector(kHexCells, 1)});
};

// Runs the two in turn, and returns the median of each figure for each.
std::array<CallTimes, 2> Alternate(const Barrage& baseline, const Barrage& product) {
  std::array<std::vector<CallTimes>, 2> runs;
  for (int round = 0; round < kRounds; ++round) {
    runs[0].push_back(RunH2load(baseline));
    runs[1].push_back(RunH2load(product));
  }
  std::array<CallTimes, 2> medians{};
  for (const int side : {0, 1}) {
    for (const auto figure : {&CallTimes::wall_per_call, &CallTimes::cpu_per_call,
                              &CallTimes::median_latency, &CallTimes::p99_latency}) {
      std::ranges::sort(runs[side], {}, figure);
      medians[side].*figure = runs[side][kRounds / 2].*figure;
    }
  }
  return medians;
}

void NoteRates(std::string_view who, const CallTimes& times) {
  Note(fmt::format("  {:<10} {:6.0f} calls/s, {:6.0f} for each core; median {}, p99 {}", who,
                   1 / times.wall_per_call, 1 / times.cpu_per_call,
                   FormatSeconds(times.median_latency), FormatSeconds(times.p99_latency)));
}

void CompareWithIdle(const std::string& name, const Barrage& product, double target) {
  testing::Process idle_server({{PEGBOX_IDLE_SERVER}});
  Barrage baseline = product;
  baseline.address = idle_server.AwaitLog("serving on ");
  baseline.server = idle_server.pid();
  baseline.reply_bytes = 0;
  const auto [idle, real] = Alternate(baseline, product);
  Report(name + ", on the clock", "do-nothing", {idle.wall_per_call, real.wall_per_call}, target);
  Report(name + ", server's CPU", "do-nothing", {idle.cpu_per_call, real.cpu_per_call}, target);
  NoteRates("pegbox", real);
  NoteRates("do-nothing", idle);
}

void CompareWithSingle(const std::string& name, const Barrage& singles, const Barrage& batches) {
  const auto [single, batch] = Alternate(singles, batches);
  const double per_position = batch.wall_per_call / kFullMaskBatch;
  Report(name + ", a position", "a call", {single.wall_per_call, per_position}, 300);
  Note(fmt::format("  {:.1f} million positions/s, {:.1f} million for each core; median {}, p99 {}",
                   1e-6 / per_position, 1e-6 * kFullMaskBatch / batch.cpu_per_call,
                   FormatSeconds(batch.median_latency), FormatSeconds(batch.p99_latency)));
}

void RunSingleCalls(const Options& /*options*/) {
  Workloads work;
  CompareWithIdle("ScoreBoard", work.ScoreBoard(), 0.8);
  CompareWithIdle("PredictWinner", work.PredictWinner(), 0.8);

  Note("With --max-connection-age, as in the image. The baseline has none.");
  Workloads ageing({"--max-connection-age", "5m"});
  CompareWithIdle("ScoreBoard", ageing.ScoreBoard(), 0);
  CompareWithIdle("PredictWinner", ageing.PredictWinner(), 0);
}

void RunBatches(const Options& /*options*/) {
  Workloads work;
  CompareWithSingle("BatchScoreBoards", work.ScoreBoard(), work.BatchScoreBoards());
  CompareWithSingle("EvaluatePositions", work.PredictWinner(), work.EvaluatePositions());
}

void RunOverHttp(const Options& /*options*/) {
  Workloads work({"--http-listen", "127.0.0.1:0"});
  const auto compare = [&](const std::string& name, const Barrage& over_grpc) {
    const auto [grpc, http] = Alternate(over_grpc, work.SameOverHttp());
    Report(name, "gRPC", {grpc.wall_per_call, http.wall_per_call}, 0.5);
    NoteRates("HTTP", http);
    NoteRates("gRPC", grpc);
  };
  compare("ScoreBoard", work.ScoreBoard());
  compare("PredictWinner", work.PredictWinner());
}

void RunAgainstBaseline(const Options& options) {
  const testing::ServerProcess other({}, {}, options.BaselineProgram("pegbox-server"));
  const auto compare = [&](const std::string& name, const Barrage& product) {
    Barrage baseline = product;
    baseline.address = other.address();
    baseline.server = other.pid();
    const auto [old, now] = Alternate(baseline, product);
    Report(name, "baseline", {old.wall_per_call, now.wall_per_call}, 0);
    Report("  the server's CPU", "baseline", {old.cpu_per_call, now.cpu_per_call}, 0);
  };
  Workloads work;
  compare("ScoreBoard", work.ScoreBoard());
  compare("PredictWinner", work.PredictWinner());
  Barrage one_at_a_time = work.PredictWinner();
  one_at_a_time.traffic = {.calls = 2'000, .connections = 1, .in_flight_each = 1};
  compare("PredictWinner, one at a time", one_at_a_time);
  compare("BatchScoreBoards", work.BatchScoreBoards());
  compare("EvaluatePositions", work.EvaluatePositions());
  compare("BatchPredictWinners", work.BatchPredictWinners());
}

const Part kBaselinePart("baseline-calls", "Warm calls and batches against another build",
                         RunAgainstBaseline);
const Part kHttpPart("http", "Warm calls in JSON over HTTP against gRPC, 64 in flight",
                     RunOverHttp);
const Part kSinglesPart("calls", "Warm calls under h2load, 64 in flight", RunSingleCalls);
const Part kBatchesPart("batches", "Batches of 100,000 under h2load, 4 in flight", RunBatches);

}  // namespace
}  // namespace pegbox::bench

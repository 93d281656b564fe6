#include "server/api/methods.h"

#include <google/protobuf/arena.h>

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "pegbox/v1/solver_service.pb.h"
#include "server/api/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/pegs_messages.h"
#include "server/api/wire.h"
#include "server/base/vector_target.h"

namespace pegbox::api {
namespace {

using engine::Engine;

using google::protobuf::Arena;

// A thread parses requests up to this size into a message that it keeps, and so allocates nothing.
constexpr size_t kMaxReusedBytes = kKiB;

// The task, followed by `write`, which puts its answer in a Response.
template <typename Response, typename Answer, typename Write>
ReplyTask Reply(engine::Task<Answer> task, Write write) {
  return {task.work_class, task.bytes,
          [run = std::move(task.run), write = std::move(write)](engine::Job& job) {
            Arena arena;
            Response& response = *Arena::CreateMessage<Response>(&arena);
            write(run(job), response);
            return response.SerializeAsString();
          }};
}

template <typename Response, typename Game, typename Answer>
std::string ReplyAtOnce(const Game& game, const Answer& answer) {
  Response response;
  Write(game, answer, response);
  return response.SerializeAsString();
}

Prepared Handle(Engine& engine, const v1::ScoreBoardRequest& request) {
  const engine::BoardQuestion question = Read(request, engine.options().weight_sets);
  if (const auto answer = LookUp(engine, question)) {
    return ReplyAtOnce<v1::ScoreBoardResponse>(question.game, *answer);
  }
  return Reply<v1::ScoreBoardResponse>(
      ScoreBoard(engine, question),
      [game = question.game](const auto& answer, auto& reply) { Write(game, answer, reply); });
}

ReplyTask Handle(Engine& engine, const v1::BatchScoreBoardsRequest& request) {
  engine::BoardsQuestion question = Read(request, engine.options().weight_sets);
  const pegs::Rules rules = question.game.rules();
  return Reply<v1::BatchScoreBoardsResponse>(
      ScoreBoards(engine, std::move(question)),
      [rules](const auto& scores, auto& reply) { Write(rules, scores, reply); });
}

Prepared Handle(Engine& engine, const v1::PredictWinnerRequest& request) {
  const engine::PredictQuestion question = Read(request);
  if (const auto answer = LookUp(engine, question)) {
    return ReplyAtOnce<v1::PredictWinnerResponse>(question.game, *answer);
  }
  return Reply<v1::PredictWinnerResponse>(
      Predict(engine, question),
      [game = question.game](const auto& answer, auto& reply) { Write(game, answer, reply); });
}

ReplyTask Handle(Engine& engine, const v1::BatchPredictWinnersRequest& request) {
  std::vector<engine::PredictQuestion> questions = Read(request);
  auto task = PredictAll(engine, questions);
  return Reply<v1::BatchPredictWinnersResponse>(
      std::move(task), [questions = std::move(questions)](const auto& answers, auto& reply) {
        for (size_t i = 0; i < answers.size(); ++i) {
          Write(questions[i].game, answers[i], *reply.add_responses());
        }
      });
}

ReplyTask Handle(Engine& engine, const v1::EvaluatePositionsRequest& request) {
  engine::EvaluateQuestion question = Read(request);
  const boxes::Rules rules = question.rules;
  const EvaluationLists lists{question.with_best_moves, question.time_limit.has_value()};
  return Reply<v1::EvaluatePositionsResponse>(
      Evaluate(engine, std::move(question)),
      [rules, lists](const auto& answers, auto& reply) { Write(rules, lists, answers, reply); });
}

ReplyTask Handle(Engine& engine, const v1::ReviewGameRequest& request) {
  const engine::ReviewQuestion question = Read(request);
  const boxes::Position start = question.start.position();
  return Reply<v1::ReviewGameResponse>(
      Review(engine, question),
      [start](const auto& moves, auto& reply) { Write(start, moves, reply); });
}

ReplyTask Handle(Engine& engine, const v1::ChooseMoveRequest& request) {
  const engine::MoveQuestion question = Read(request);
  return Reply<v1::ChooseMoveResponse>(
      ChooseMove(engine, question),
      [question](auto choice, auto& reply) { Write(question.position, choice, reply); });
}

void WriteLimits(const engine::Options& options, v1::Limits& limits) {
  limits.set_max_batch_masks(kMaxBatchMasks);
  limits.set_max_batch_requests(kMaxBatchRequests);
  limits.set_max_cells(pegs::kMaxCells);
  limits.set_max_weight(pegs::kMaxWeight);
  limits.set_max_grid_side(boxes::kMaxGridSide);
  limits.set_max_undrawn_edges(boxes::kMaxUndrawn);
  limits.set_max_message_bytes(kMaxMessageBytes);
  limits.set_memory_bytes(options.memory_bytes);
  limits.set_threads(options.threads);
  const auto seconds = std::chrono::floor<std::chrono::seconds>(options.max_solve_time);
  const std::chrono::nanoseconds nanos = options.max_solve_time - seconds;
  limits.mutable_max_solve_time()->set_seconds(seconds.count());
  limits.mutable_max_solve_time()->set_nanos(static_cast<int32_t>(nanos.count()));
}

std::string ServerInfo(const Engine& engine) {
  v1::GetServerInfoResponse info;
  info.set_version(PEGBOX_VERSION);
  info.set_instruction_set(VectorTargetInUse());
  for (const engine::WarmTable& table : engine.warm_tables().list()) {
    v1::WarmTable& message = *info.add_warm_tables();
    message.set_name(table.name);
    message.set_bytes(table.bytes);
  }
  for (const auto& [name, weights] : engine.options().weight_sets) {
    v1::WeightSet& message = *info.add_weight_sets();
    message.set_name(name);
    for (const int32_t weight : weights.values()) message.add_weights(weight);
  }
  for (const std::string& name : pegs::Shape::Names()) info.add_shapes(name);
  WriteLimits(engine.options(), *info.mutable_limits());
  return info.SerializeAsString();
}

Prepared Handle(Engine& engine, const v1::GetServerInfoRequest& /*request*/) {
  return ServerInfo(engine);
}

template <typename Request>
Prepared Prepare(Engine& engine, std::string_view bytes) {
  static const RequestParser parser(*Request::descriptor());
  thread_local Request reused;
  std::optional<Arena> arena;
  Request& request =
      bytes.size() <= kMaxReusedBytes ? reused : *Arena::CreateMessage<Request>(&arena.emplace());
  parser.Parse(bytes, request);
  return Handle(engine, request);
}

constexpr std::array<Method, 8> kMethods = {{
    {"/pegbox.v1.SolverService/ScoreBoard", Prepare<v1::ScoreBoardRequest>},
    {"/pegbox.v1.SolverService/BatchScoreBoards", Prepare<v1::BatchScoreBoardsRequest>, true},
    {"/pegbox.v1.SolverService/PredictWinner", Prepare<v1::PredictWinnerRequest>},
    {"/pegbox.v1.SolverService/BatchPredictWinners", Prepare<v1::BatchPredictWinnersRequest>, true},
    {"/pegbox.v1.SolverService/EvaluatePositions", Prepare<v1::EvaluatePositionsRequest>, true},
    {"/pegbox.v1.SolverService/ReviewGame", Prepare<v1::ReviewGameRequest>},
    {"/pegbox.v1.SolverService/ChooseMove", Prepare<v1::ChooseMoveRequest>},
    {"/pegbox.v1.SolverService/GetServerInfo", Prepare<v1::GetServerInfoRequest>},
}};

}  // namespace

std::span<const Method> Methods() { return kMethods; }

}  // namespace pegbox::api

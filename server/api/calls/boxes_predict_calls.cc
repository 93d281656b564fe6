// PredictWinner and its batch.
#include <memory>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/calls/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/analysis/predict.h"

namespace pegbox::api {
namespace {

using engine::BoxesWork;
using engine::Engine;
using engine::Lookahead;
using engine::Task;

struct PredictQuestion {
  boxes::Game game;
  boxes::PredictOptions options;

  Lookahead Depth() const {
    return options.with_best_line ? Lookahead::kToTheEnd : Lookahead::kOneMove;
  }

  size_t Reads() const {
    return options.with_best_line ? TableReadsForBestLine(game.position())
                                  : 1 + game.position().UndrawnCount();
  }

  size_t ReplyBytes() const {
    const size_t bytes_per_edge =
        (options.with_best_line ? 10 : 0) + (options.with_move_values ? 18 : 0);
    return 24 + bytes_per_edge * game.position().UndrawnCount();
  }
};

PredictQuestion ReadQuestion(const v1::PredictWinnerRequest& request) {
  const boxes::Game game = ReadGame(request);
  ReadField("moves", [&] { CheckExactLimits(game.position()); });
  return {game, {request.with_best_line(), request.with_move_values()}};
}

void WritePrediction(const boxes::Game& game, const boxes::Prediction& prediction,
                     v1::PredictWinnerResponse& response) {
  response.set_rules(ToMessage(game.rules()));
  response.set_winner(ToMessage(prediction.scores.winner()));
  WriteScores(prediction.scores, response);
  if (prediction.best_move) {
    response.set_to_move(ToMessage(game.to_move()));
    WriteEdge(game.grid(), *prediction.best_move, *response.mutable_best_move());
  }
  for (const boxes::Edge edge : prediction.best_line) {
    WriteEdge(game.grid(), edge, *response.add_best_line());
  }
  for (const boxes::MoveValue& value : prediction.move_values) {
    v1::EdgeValue& message = *response.add_move_values();
    WriteEdge(game.grid(), value.move, *message.mutable_move());
    WriteScores(value.scores, message);
  }
}

Task PredictWinner(Engine& engine, const v1::PredictWinnerRequest& request) {
  const PredictQuestion question = ReadQuestion(request);
  const auto solve = [question](boxes::Solver& solver) {
    v1::PredictWinnerResponse response;
    WritePrediction(question.game, Predict(question.game, question.options, solver), response);
    return response.SerializeAsString();
  };
  return BoxesTask(
      engine, BoxesWork::On(question.game.position(), question.Depth(), question.Reads()), solve);
}

Task BatchPredictWinners(Engine& engine, const v1::BatchPredictWinnersRequest& request) {
  CheckBatchSize("requests", request.requests_size(), kMaxBatchRequests);
  using Item = std::pair<PredictQuestion, boxes::Prediction>;
  const auto items = std::make_shared<std::vector<Item>>();
  items->reserve(request.requests_size());
  std::vector<boxes::Position> positions;
  Lookahead lookahead = Lookahead::kNone;
  size_t reads = 0;
  size_t reply_bytes = 0;
  try {
    for (const v1::PredictWinnerRequest& one : request.requests()) {
      const PredictQuestion& question =
          items->emplace_back(ReadQuestion(one), boxes::Prediction()).first;
      positions.push_back(question.game.position());
      lookahead = std::max(lookahead, question.Depth());
      reads += question.Reads();
      reply_bytes += question.ReplyBytes();
    }
  } catch (const Error& error) {
    throw error.InField(fmt::format("requests[{}]", items->size()));
  }
  const auto solve = [items](size_t index, boxes::Solver& solver) {
    auto& [question, prediction] = (*items)[index];
    prediction = Predict(question.game, question.options, solver);
  };
  const auto finish = [items] {
    // Serialized messages that are joined parse as one, so only one item is ever held as a message.
    std::string reply;
    v1::BatchPredictWinnersResponse piece;
    for (const auto& [question, prediction] : *items) {
      piece.Clear();
      WritePrediction(question.game, prediction, *piece.add_responses());
      piece.AppendToString(&reply);
    }
    return reply;
  };
  Task task = BoxesBatchTask(engine, positions, lookahead, reads, solve, finish);
  task.bytes += reply_bytes;  // The predictions take about as much as their messages.
  task.reply_bytes = reply_bytes;
  return task;
}

}  // namespace

std::vector<Method> PredictMethods() {
  return {
      {"PredictWinner", ParseAndHandle<v1::PredictWinnerRequest, PredictWinner>},
      {"BatchPredictWinners", ParseAndHandle<v1::BatchPredictWinnersRequest, BatchPredictWinners>,
       Method::Kind::kBatch}};
}

}  // namespace pegbox::api

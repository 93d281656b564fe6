// AnalyzePosition, and WatchPosition, which is the same work with its results along the way.
#include <functional>
#include <memory>
#include <utility>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/calls/boxes_messages.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/api/update_stream.h"
#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/analysis/analyze.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::api {
namespace {

void WriteDrawing(const boxes::Position& position, v1::AnalyzePositionResponse& response) {
  for (const auto& [kind, members] : PartsOf(position)) {
    v1::Part& part = *response.add_parts();
    part.set_kind(kind == boxes::PartKind::kLoop ? v1::PART_KIND_LOOP : v1::PART_KIND_CHAIN);
    for (const boxes::Box box : members) part.add_boxes(Index(box) + 1);
  }
  response.set_safe_edges(SafeEdgeCount(position));
}

// What a request asks for.
struct AnalysisOrder {
  explicit AnalysisOrder(const v1::AnalyzePositionRequest& request)
      : game(ReadGame(request)),
        time_limit(ReadTimeLimit(request).value_or(kDefaultTime)),
        with_outlooks(request.with_move_outlooks()) {}

  engine::BoxesWork Work() const {
    const boxes::Position& position = game.position();
    auto work = engine::BoxesWork::On(position, engine::Lookahead::kOneMove,
                                      1 + TableReadsForBestLine(position), time_limit);
    CountMoves(position.UndrawnCount() + boxes::kLongestLine, work);
    work.with_estimates = true;
    return work;
  }

  boxes::Analysis Run(
      boxes::Solver& solver,
      const std::function<void(const boxes::Analysis&)>& on_progress = nullptr) const {
    std::optional<boxes::Edge> guess;
    if (!game.IsOver()) guess = GuessMove(game.position());
    return Analyze(game, guess, with_outlooks, solver, on_progress);
  }

  std::string Reply(const boxes::Analysis& analysis) const {
    v1::AnalyzePositionResponse response;
    response.set_rules(ToMessage(game.rules()));
    WriteOutlook(analysis.outlook, analysis.estimate, *response.mutable_outlook());
    if (!game.IsOver()) {
      response.set_to_move(ToMessage(game.to_move()));
      WriteEdge(game.grid(), analysis.moves.front().move, *response.mutable_best_move());
    }
    for (const auto& [move, kind, outlook, estimate] : analysis.moves) {
      v1::MoveAnalysis& message = *response.add_moves();
      WriteEdge(game.grid(), move, *message.mutable_move());
      message.set_kind(ToMessage(kind));
      if (with_outlooks) WriteOutlook(outlook, estimate, *message.mutable_outlook());
    }
    for (const boxes::Edge edge : analysis.line)
      WriteEdge(game.grid(), edge, *response.add_best_line());
    response.set_nodes(analysis.nodes);
    WriteDrawing(game.position(), response);
    return response.SerializeAsString();
  }

  boxes::Game game;
  Duration time_limit;
  bool with_outlooks;
};

engine::Task AnalyzePosition(engine::Engine& engine, const v1::AnalyzePositionRequest& request) {
  const AnalysisOrder order(request);
  return BoxesTask(engine, order.Work(),
                   [order](boxes::Solver& solver) { return order.Reply(order.Run(solver)); });
}

engine::Task WatchPosition(engine::Engine& engine, const v1::AnalyzePositionRequest& request,
                           Method::SendUpdate send) {
  const AnalysisOrder order(request);
  const auto updates = std::make_shared<UpdateStream>(std::move(send));
  engine::BoxesWork work = order.Work();
  work.min_work_class = engine::WorkClass::kShort;
  work.bytes += engine::WorkQueue::kBytesPerCall + 2 * work.reply_bytes;  // For the updates.
  engine::Task task = BoxesTask(engine, std::move(work), [order, updates](boxes::Solver& solver) {
    std::optional<std::pair<boxes::Outlook, boxes::Edge>> headline;
    return order.Reply(order.Run(solver, [&](const boxes::Analysis& analysis) {
      const auto earlier =
          std::exchange(headline, std::pair(analysis.outlook, analysis.moves.front().move));
      updates->Offer(order.Reply(analysis), headline != earlier);
    }));
  });
  task.run = [order, updates, run = std::move(task.run)](engine::Job& job) {
    // A solver with no resources says only what is plain, and at once.
    boxes::Solver idle({}, job);
    const std::jthread sending = updates->Begin(order.Reply(order.Run(idle)));
    return run(job);
  };
  return task;
}

}  // namespace

std::vector<Method> AnalyzeMethods() {
  return {
      {"AnalyzePosition", ParseAndHandle<v1::AnalyzePositionRequest, AnalyzePosition>},
      Method::Stream("WatchPosition", ParseAndHandle<v1::AnalyzePositionRequest, WatchPosition>)};
}

}  // namespace pegbox::api

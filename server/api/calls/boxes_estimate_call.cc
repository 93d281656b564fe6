// EstimatePositions.
#include <utility>
#include <vector>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/calls/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/analysis/estimate_position.h"

namespace pegbox::api {
namespace {

struct PositionToEstimate {
  boxes::EdgeSet drawn;
  int lead = 0;
};

std::vector<PositionToEstimate> ReadPositionsToEstimate(const v1::EstimatePositionsRequest& request,
                                                        const boxes::Grid& grid) {
  CheckBatchSize("wide_positions", request.wide_positions_size(), kMaxBatchMasks);
  if (!request.leads().empty() && request.leads_size() != request.wide_positions_size()) {
    throw InvalidArgument("give one for each of the {} positions, or none (there are {})",
                          request.wide_positions_size(), request.leads_size())
        .InField("leads");
  }
  std::vector<PositionToEstimate> positions;
  positions.reserve(request.wide_positions_size());
  ReadEach("wide_positions", request.wide_positions(),
           [&](const std::string& bytes) { positions.push_back({ReadEdges(grid, bytes)}); });
  auto next = positions.begin();
  ReadEach("leads", request.leads(), [&](int lead) {
    const int closed = grid.box_count() - boxes::Position{grid, {}, next->drawn}.OpenBoxes();
    if (lead < -closed || lead > closed)
      throw InvalidArgument("{} is more than the position's closed boxes, which are {}", lead,
                            closed);
    next++->lead = lead;
  });
  return positions;
}

engine::Task EstimatePositions(engine::Engine& engine,
                               const v1::EstimatePositionsRequest& request) {
  const boxes::Grid grid = ReadGrid(request);
  const boxes::Rules rules = ReadRules(request.rules());
  if (request.visits() > boxes::kMaxVisits) {
    throw InvalidArgument("{} is not from 0 to {}", request.visits(), boxes::kMaxVisits)
        .InField("visits");
  }
  const boxes::EstimateOptions options = {request.visits(), request.with_move_chances()};
  std::vector<PositionToEstimate> positions = ReadPositionsToEstimate(request, grid);

  engine::EstimateWork work = {rules, 0, options.TreeBytes(), 0, 0};
  for (const PositionToEstimate& position : positions) {
    const size_t undrawn = grid.edge_count() - position.drawn.size();
    const size_t moves = options.with_move_chances ? undrawn : 0;
    work.links += (1 + undrawn) * (1 + options.visits + moves);
    work.reply_bytes += 9 + sizeof(float) * moves + (moves > 0 ? 4 : 0);
  }
  if (work.reply_bytes > kMaxMessageBytes) throw ReplyTooLarge();
  work.bytes = work.reply_bytes + positions.size() * (sizeof(PositionToEstimate) +
                                                      (options.with_move_chances ? 96 : 16));

  return EstimateTask(engine, work, [=, positions = std::move(positions)](boxes::Solver& solver) {
    v1::EstimatePositionsResponse response;
    response.set_rules(ToMessage(rules));
    for (const auto& [drawn, lead] : positions) {
      solver.Checkpoint();
      const auto [estimate, move, chances] =
          EstimatePosition({grid, rules, drawn}, lead, options, solver);
      response.add_estimated_margins(estimate.margin);
      response.add_win_chances(estimate.chance);
      response.add_estimated_best_moves(move ? Index(*move) : -1);
      if (options.with_move_chances)
        response.add_move_chances()->mutable_chances()->Add(chances.begin(), chances.end());
    }
    return response.SerializeAsString();
  });
}

}  // namespace

std::vector<Method> EstimateMethods() {
  return {{"EstimatePositions", ParseAndHandle<v1::EstimatePositionsRequest, EstimatePositions>,
           Method::Kind::kBatch}};
}

}  // namespace pegbox::api

#include "client/cli/export/export_job.h"

#include <utility>

#include "client/cli/export/position_source.h"
#include "client/cli/messages.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

using formats::PackedPosition;
using formats::PositionLabel;
using formats::RowFormat;
using Labels = std::vector<std::optional<PositionLabel>>;

// The positions share a grid and a rule.
Labels Evaluate(std::span<const PackedPosition> positions, std::optional<Seconds> time_limit,
                Connection& connection) {
  const PackedPosition& game = positions[0];
  auto request = GridRequest<v1::EvaluatePositionsRequest>({game.rows, game.columns}, game.rules);
  request.set_with_best_moves(true);
  if (time_limit) SetDuration(*time_limit, *request.mutable_time_limit());
  for (const PackedPosition& position : positions) request.add_positions(position.drawn);

  const v1::EvaluatePositionsResponse reply = connection.Call(request);
  CheckReplySize(reply.margins_size(), request.positions_size());
  CheckReplySize(reply.best_moves_size(), request.positions_size());
  if (time_limit) CheckReplySize(reply.solved_size(), request.positions_size());
  Labels labels(positions.size());
  for (int i = 0; i < reply.margins_size(); ++i) {
    if (!time_limit || reply.solved(i)) labels[i] = {reply.margins(i), reply.best_moves(i)};
  }
  return labels;
}

struct PositionLabeller {
  void operator()(size_t count, Rows& rows) const {
    std::vector<PackedPosition> batch;
    for (const uint64_t end = rows.count + count; rows.count + batch.size() < end;) {
      const PackedPosition next = source.at(rows.count + batch.size());
      if (!batch.empty() && !next.SameGame(batch[0])) AddBatch(std::exchange(batch, {}), rows);
      batch.push_back(next);
    }
    AddBatch(batch, rows);
  }

  // A batch shares one time limit, so a position is given up only after it has had the limit alone.
  void AddBatch(std::span<const PackedPosition> batch, Rows& rows) const {
    Labels labels = Evaluate(batch, time_limit, connection);
    for (size_t i = 0; i < batch.size(); ++i, ++rows.count) {
      if (!labels[i] && batch.size() > 1) {
        rows.flush();
        labels[i] = Evaluate(batch.subspan(i, 1), time_limit, connection)[0];
      }
      std::optional<std::string_view> id;
      if (!source.ids.empty()) id = source.ids[rows.count];
      AppendPositionRow(format, id, batch[i], labels[i], rows.text);
      rows.unsolved += labels[i] ? 0 : 1;
    }
  }

  PositionSource source;
  RowFormat format;
  std::optional<Seconds> time_limit;
  Connection& connection;
};

ExportJob PlanPositions(const ExportOptions& options, RowFormat format, Connection& connection) {
  PositionSource source = LoadPositions(options);
  ExportJob job = {source.description, PositionHeader(format, !source.ids.empty()), source.count};
  const auto time_limit = options.all ? std::nullopt : std::optional(options.time_limit);
  job.add_rows = PositionLabeller{std::move(source), format, time_limit, connection};
  return job;
}

ExportJob PlanBoards(const ExportOptions& options, RowFormat format, Connection& connection) {
  PegsInput input = options.pegs;
  input.rules = options.boxes.rules;
  const PegsSetup setup = LoadPegs(input);
  const pegs::Shape& shape = setup.game.shape();
  if (shape.cell_count() > kMaxTableBits) {
    throw InvalidArgument("the shape has 2^{} boards, and --all takes at most 2^{}",
                          shape.cell_count(), kMaxTableBits);
  }
  const size_t hash = std::hash<std::string>()(setup.game.Key() + setup.weight_set);
  return {fmt::format("all of {}-{} with hash {:x}", shape.name(), Name(setup.game.rules()), hash),
          BoardHeader(format), uint64_t{1} << shape.cell_count(),
          [=, &connection](size_t count, Rows& rows) {
            auto request = PegsRequest<v1::BatchScoreBoardsRequest>(setup);
            for (size_t i = 0; i < count; ++i) request.add_boards(rows.count + i);
            const v1::BatchScoreBoardsResponse reply = connection.Call(request);
            CheckReplySize(reply.scores_size(), request.boards_size());
            for (const int score : reply.scores()) {
              AppendBoardRow(format, shape.Format({rows.count++}), score, rows.text);
            }
          }};
}

bool IsOfPegs(const ExportOptions& options) {
  const PegsInput& input = options.pegs;
  return input.shape || input.shape_file || input.weights || input.weight_set ||
         options.boxes.rules == Name(pegs::Rules::kFreeRemoval) ||
         options.boxes.rules == Name(pegs::Rules::kJumpsOnly);
}

}  // namespace

ExportJob PlanExport(const ExportOptions& options, RowFormat format, Connection& connection) {
  if (!IsOfPegs(options)) return PlanPositions(options, format, connection);
  if (!options.all || options.boxes.size) {
    throw InvalidArgument("a table of pegs is exported whole, with --all and without --size");
  }
  return PlanBoards(options, format, connection);
}

}  // namespace pegbox::client

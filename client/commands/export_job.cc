#include "commands/export_job.h"

#include <algorithm>

#include "base/error.h"
#include "commands/export_source.h"
#include "commands/messages.h"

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

// A batch shares one time limit, so a position is given up only after it has had the limit alone.
Labels EvaluateEach(std::span<const PackedPosition> positions, std::optional<Seconds> time_limit,
                    Connection& connection) {
  Labels all;
  while (!positions.empty()) {
    const std::span batch(positions.begin(), std::ranges::find_if(positions, [&](const auto& next) {
                            return !next.SameGame(positions[0]);
                          }));
    Labels labels = Evaluate(batch, time_limit, connection);
    for (size_t i = 0; i < batch.size() && batch.size() > 1; ++i) {
      if (!labels[i]) labels[i] = Evaluate(batch.subspan(i, 1), time_limit, connection)[0];
    }
    all.insert(all.end(), labels.begin(), labels.end());
    positions = positions.subspan(batch.size());
  }
  return all;
}

ExportJob PlanPositions(const ExportOptions& options, RowFormat format, Connection& connection) {
  PositionSource source = LoadPositions(options);
  const auto time_limit = options.all ? std::nullopt : std::optional(options.time_limit);
  ExportJob job = {
      source.description, PositionHeader(format, !source.ids.empty()), source.count, {}};
  job.label = [=, source = std::move(source), &connection](uint64_t first, size_t count,
                                                           std::string& rows) {
    std::vector<PackedPosition> positions(count);
    for (size_t i = 0; i < count; ++i) positions[i] = source.at(first + i);
    const Labels labels = EvaluateEach(positions, time_limit, connection);
    for (size_t i = 0; i < count; ++i) {
      std::optional<std::string_view> id;
      if (!source.ids.empty()) id = source.ids[first + i];
      AppendPositionRow(format, id, positions[i], labels[i], rows);
    }
    return static_cast<size_t>(std::ranges::count(labels, false, &Labels::value_type::has_value));
  };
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
          [=, &connection](uint64_t first, size_t count, std::string& rows) {
            auto request = PegsRequest<v1::BatchScoreBoardsRequest>(setup);
            for (size_t i = 0; i < count; ++i) request.add_boards(first + i);
            const v1::BatchScoreBoardsResponse reply = connection.Call(request);
            CheckReplySize(reply.scores_size(), request.boards_size());
            for (int i = 0; i < reply.scores_size(); ++i) {
              AppendBoardRow(format, shape.Format({first + i}), reply.scores(i), rows);
            }
            return size_t{0};
          }};
}

}  // namespace

ExportJob PlanExport(const ExportOptions& options, RowFormat format, Connection& connection) {
  const PegsInput& pegs = options.pegs;
  if (!pegs.shape && !pegs.shape_file && !pegs.weights && !pegs.weight_set) {
    return PlanPositions(options, format, connection);
  }
  if (!options.all || options.boxes.size) {
    throw InvalidArgument("a table of pegs is exported whole, with --all and without --size");
  }
  return PlanBoards(options, format, connection);
}

}  // namespace pegbox::client

#include "client/cli/export/position_job.h"

#include <utility>

#include "client/cli/messages.h"

namespace pegbox::client {
namespace {

using formats::PackedPosition;
using Labels = std::vector<std::optional<PositionLabel>>;

class PositionJob : public ExportJob {
 public:
  PositionJob(PositionSource source, RowFormat format, std::optional<Seconds> time_limit,
              Connection& connection)
      : source_(std::move(source)),
        format_(format),
        time_limit_(time_limit),
        connection_(connection) {}

  std::string Header() const override { return PositionHeader(format_, !source_.ids.empty()); }
  uint64_t RowCount() const override { return source_.count; }

  void AddRows(size_t count, Rows& rows) override {
    std::vector<PackedPosition> batch;
    for (const uint64_t end = rows.count + count; rows.count + batch.size() < end;) {
      const PackedPosition next = source_.at(rows.count + batch.size());
      if (!batch.empty() && !next.SameGame(batch[0])) AddBatch(std::exchange(batch, {}), rows);
      batch.push_back(next);
    }
    AddBatch(batch, rows);
  }

  std::string Description() override { return source_.description; }
  std::string LegacyDescription() const override { return source_.legacy_description; }

  // The first release changed some characters in ids. A label depends on the position alone.
  bool CanKeepLegacyRow(uint64_t index, std::string_view row) override {
    std::string start;
    AppendPosition(format_, Id(index), source_.at(index), start);
    return row.starts_with(start);
  }

 private:
  std::optional<std::string_view> Id(uint64_t index) const {
    if (source_.ids.empty()) return std::nullopt;
    return source_.ids[index];
  }

  // The positions share a grid and a rule.
  Labels Evaluate(std::span<const PackedPosition> positions) const {
    const PackedPosition& game = positions[0];
    auto request = GridRequest<v1::EvaluatePositionsRequest>({game.rows, game.columns}, game.rules);
    request.set_with_best_moves(true);
    if (time_limit_) SetDuration(*time_limit_, *request.mutable_time_limit());
    for (const PackedPosition& position : positions) request.add_positions(position.drawn);

    const auto reply =
        connection_.Call<v1::EvaluatePositionsResponse>("EvaluatePositions", request);
    CheckReplySize(reply.margins_size(), request.positions_size());
    CheckReplySize(reply.best_moves_size(), request.positions_size());
    if (time_limit_) CheckReplySize(reply.solved_size(), request.positions_size());
    Labels labels(positions.size());
    for (int i = 0; i < reply.margins_size(); ++i) {
      if (!time_limit_ || reply.solved(i)) labels[i] = {reply.margins(i), reply.best_moves(i)};
    }
    return labels;
  }

  // A batch shares one time limit, so a position is given up only after it has had the limit alone.
  void AddBatch(std::span<const PackedPosition> batch, Rows& rows) const {
    Labels labels = Evaluate(batch);
    for (size_t i = 0; i < batch.size(); ++i, ++rows.count) {
      if (!labels[i] && batch.size() > 1) {
        rows.flush();
        labels[i] = Evaluate(batch.subspan(i, 1))[0];
      }
      AppendPosition(format_, Id(rows.count), batch[i], rows.text);
      AppendLabel(format_, labels[i], rows.text);
      rows.unsolved += labels[i] ? 0 : 1;
    }
  }

  PositionSource source_;
  RowFormat format_;
  std::optional<Seconds> time_limit_;
  Connection& connection_;
};

}  // namespace

std::unique_ptr<ExportJob> MakePositionJob(PositionSource source, RowFormat format,
                                           std::optional<Seconds> time_limit,
                                           Connection& connection) {
  return std::make_unique<PositionJob>(std::move(source), format, time_limit, connection);
}

}  // namespace pegbox::client

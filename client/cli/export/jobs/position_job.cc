#include "client/cli/export/jobs/position_job.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "client/cli/connection/messages.h"
#include "client/cli/terminal/output.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

using boxes::EdgeSet;
using boxes::Position;
using Request = v1::EvaluatePositionsRequest;
using Evaluations = v1::EvaluatePositionsResponse;

// Up to so many positions that ran out of time together are simply tried alone.
constexpr size_t kFewLate = 4;

constexpr size_t kVisitsPerCall = 50'000;
constexpr size_t kMostEstimatesPerCall = 10'000;

// A position of a batch, and what has become of it.
struct Entry {
  Position position;
  std::optional<PositionLabel> label = {};
  bool is_too_large = false;
  EstimatedLabel estimate = {-boxes::kMaxBoxes, boxes::kMaxBoxes};
  // The mover's, in the boxes already won.
  int lead = 0;
};

bool IsWide(const boxes::Grid& grid) { return grid.edge_count() > formats::kMaxMaskEdges; }

EdgeSet FromBytes(const std::string& bytes, const boxes::Grid& grid) {
  CheckReplySize(static_cast<int>(bytes.size()), (grid.edge_count() + 7) / 8);
  EdgeSet edges;
  for (const boxes::Edge edge : grid.edges()) {
    if ((bytes[Index(edge) / 8] >> Index(edge) % 8 & 1) != 0) edges.Add(edge);
  }
  return edges;
}

PositionLabel LabelIn(const Evaluations& reply, int i, const Position& position) {
  PositionLabel label = {reply.margins(i), IsWide(position.grid)
                                               ? FromBytes(reply.wide_best_moves(i), position.grid)
                                               : EdgeSet::FromMask(reply.best_moves(i))};
  if (reply.move_margins().empty()) return label;
  const auto& margins = reply.move_margins(i).margins();
  CheckReplySize(margins.size(), position.UndrawnCount());
  label.move_margins.assign(margins.begin(), margins.end());
  return label;
}

class PositionJob : public ExportJob {
 public:
  PositionJob(PositionSource source, const PositionJobOptions& options, Connection& connection)
      : source_(std::move(source)),
        layout_{options.format, options.with_move_values ? source_.most_edges : 0,
                source_.ply_at != nullptr, options.visits.has_value()},
        visits_(options.visits.value_or(0)),
        time_limit_(options.time_limit),
        connection_(connection) {}

  std::string Header() const override { return PositionHeader(layout_, !source_.ids.empty()); }
  uint64_t RowCount() const override { return source_.count; }

  // Only large batches make the server build the table that answers a whole grid.
  BatchSizes Prepare() override {
    if (visits_ > connection_.limits().max_visits()) {
      throw InvalidArgument("--visits: {} is over the server's limit of {}", visits_,
                            connection_.limits().max_visits());
    }
    // This keeps a request and its reply near a megabyte.
    const bool is_bulky = layout_.move_columns > 0 || source_.most_edges > formats::kMaxMaskEdges;
    size_t most = connection_.limits().max_batch_masks();
    if (is_bulky) most = std::min(most, kMiB / (source_.most_edges + 4));
    return {!time_limit_ && HasRoomForTable() ? most : kCautiousBatch, most, source_.rows_per_game};
  }

  Rows Solve(std::span<const uint64_t> indexes) const override {
    const size_t count = indexes.size();
    std::vector<Entry> entries;
    entries.reserve(count);
    std::vector<Ply> plies;
    std::map<std::tuple<int, int, boxes::Rules>, std::vector<Entry*>> by_game;
    for (const uint64_t index : indexes) {
      const Position position = source_.at(index);
      by_game[{position.grid.rows(), position.grid.columns(), position.rules}].push_back(
          &entries.emplace_back(Entry{position}));
      if (layout_.with_plies)
        entries.back().lead = plies.emplace_back(source_.ply_at(index)).game.LeadOfMover();
    }
    for (auto& [game, members] : by_game) Label(std::move(members));

    Rows rows;
    for (size_t i = 0; i < count; ++i) {
      const auto& [position, label, is_too_large, estimate, lead] = entries[i];
      const size_t begin = rows.text.size();
      AppendPosition(layout_.format, Id(indexes[i]), position, rows.text);
      if (layout_.with_plies) AppendPly(layout_.format, plies[i], rows.text);
      AppendLabel(layout_, position, label, rows.text, estimate);
      if (i == 0) rows.text.reserve(std::min(rows.text.size(), kKiB) * count);
      rows.too_large += is_too_large ? 1 : 0;
      if (!label && !is_too_large) rows.late.push_back({i, begin, rows.text.size()});
    }
    return rows;
  }

  std::string Description() override {
    return source_.description + (layout_.move_columns > 0 ? ", with move values" : "") +
           (layout_.with_estimates ? fmt::format(", with estimates by {} visits", visits_) : "");
  }

  RowState Check(uint64_t index, std::string_view row) const override {
    if (source_.adopt && !source_.adopt(index, layout_, row)) return RowState::kOtherExport;
    return CheckRow(layout_, Id(index), source_.at(index), row,
                    layout_.with_plies ? std::optional(source_.ply_at(index)) : std::nullopt);
  }

  bool RowsIncludeAllInputs() const override { return true; }

 private:
  std::optional<std::string_view> Id(uint64_t index) const {
    if (source_.ids.empty()) return std::nullopt;
    return source_.ids[index];
  }

  bool HasRoomForTable() const {
    const Position any = source_.at(0);
    const auto reply = connection_.Call<Evaluations>("EvaluatePositions",
                                                     GridRequest<Request>(any.grid, any.rules));
    if (reply.memory_for_table() == 0) return true;
    Note(fmt::format(
        "warning: {} has too little memory for the {} table, so each position is searched, which "
        "is far slower; it needs --memory {}MiB",
        connection_.options().local ? "--local" : "the server", any.grid.Name(),
        (reply.memory_for_table() + kMiB - 1) / kMiB));
    return false;
  }

  // The positions all have the same grid and rule, and their calls share one time limit.
  void Label(std::vector<Entry*> open) const {
    std::vector<Entry*> unsolved = layout_.with_estimates ? open : std::vector<Entry*>();
    size_t settled = 0;
    do {
      Evaluate(open);
      settled =
          std::erase_if(open, [](const Entry* each) { return each->label || each->is_too_large; });
    } while (settled > 0 && open.size() > kFewLate);
    std::erase_if(unsolved, [](const Entry* each) { return each->label.has_value(); });
    // Each call should take a few seconds at most.
    const size_t most =
        std::clamp<size_t>(kVisitsPerCall / (visits_ + 1), 1, kMostEstimatesPerCall);
    for (size_t first = 0; first < unsolved.size(); first += most) {
      Estimate(std::span(unsolved).subspan(first, std::min(most, unsolved.size() - first)));
    }
  }

  void Estimate(std::span<Entry* const> entries) const {
    const Position& any = entries[0]->position;
    auto request = GridRequest<v1::EstimatePositionsRequest>(any.grid, any.rules);
    request.set_visits(static_cast<uint32_t>(visits_));
    for (const Entry* entry : entries) {
      request.add_wide_positions(entry->position.drawn.Bytes(any.grid.edge_count()));
      request.add_leads(entry->lead);
    }
    const auto reply =
        connection_.Call<v1::EstimatePositionsResponse>("EstimatePositions", request);
    CheckReplySize(reply.estimated_margins_size(), request.leads_size());
    CheckReplySize(reply.estimated_best_moves_size(), request.leads_size());
    for (int i = 0; i < request.leads_size(); ++i) {
      auto& [lowest, highest, margin, best_move] = entries[i]->estimate;
      margin = std::min(std::max(reply.estimated_margins(i), static_cast<float>(lowest)),
                        static_cast<float>(highest));
      if (reply.estimated_best_moves(i) >= 0)
        best_move = any.grid.EdgeNumbered(reply.estimated_best_moves(i));
    }
  }

  void Evaluate(const std::vector<Entry*>& entries) const {
    const Position& any = entries[0]->position;
    const bool is_wide = IsWide(any.grid);
    auto request = GridRequest<Request>(any.grid, any.rules);
    request.set_with_best_moves(true);
    request.set_with_move_margins(layout_.move_columns > 0);
    request.set_skip_too_large(is_wide);
    request.set_with_bounds(layout_.with_estimates);
    if (time_limit_) SetDuration(*time_limit_, *request.mutable_time_limit());
    for (const Entry* entry : entries) AddPosition(entry->position, request);

    const auto reply = connection_.Call<Evaluations>("EvaluatePositions", request);
    const auto count = static_cast<int>(entries.size());
    CheckReplySize(reply.margins_size(), count);
    CheckReplySize(is_wide ? reply.wide_best_moves_size() : reply.best_moves_size(), count);
    CheckReplySize(reply.move_margins_size(), request.with_move_margins() ? count : 0);
    CheckReplySize(reply.solved_size(), time_limit_ ? count : 0);
    CheckReplySize(reply.too_large_size(), is_wide ? count : 0);
    CheckReplySize(reply.lowest_margins_size(), layout_.with_estimates ? count : 0);
    CheckReplySize(reply.highest_margins_size(), layout_.with_estimates ? count : 0);
    for (int i = 0; i < count; ++i) {
      Entry& entry = *entries[i];
      if (layout_.with_estimates) {
        entry.estimate.lowest_margin =
            std::max(entry.estimate.lowest_margin, reply.lowest_margins(i));
        entry.estimate.highest_margin =
            std::min(entry.estimate.highest_margin, reply.highest_margins(i));
      }
      entry.is_too_large = is_wide && reply.too_large(i);
      if (entry.is_too_large || (time_limit_ && !reply.solved(i))) continue;
      entry.label = LabelIn(reply, i, entry.position);
    }
  }

  const PositionSource source_;
  const RowLayout layout_;
  const int64_t visits_;
  const std::optional<Seconds> time_limit_;
  Connection& connection_;
};

}  // namespace

std::unique_ptr<ExportJob> MakePositionJob(PositionSource source, const PositionJobOptions& options,
                                           Connection& connection) {
  return std::make_unique<PositionJob>(std::move(source), options, connection);
}

}  // namespace pegbox::client

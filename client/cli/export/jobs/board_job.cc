#include "client/cli/export/jobs/board_job.h"

#include <algorithm>

#include "client/cli/connection/messages.h"
#include "client/cli/connection/weight_set.h"
#include "client/cli/export/checksum.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

class BoardJob : public ExportJob {
 public:
  BoardJob(PegsSetup setup, std::optional<std::vector<pegs::Board>> list, RowFormat format,
           Connection& connection)
      : setup_(std::move(setup)),
        list_(std::move(list)),
        format_(format),
        connection_(connection) {}

  std::string Header() const override { return BoardHeader(format_); }
  uint64_t RowCount() const override {
    return list_ ? list_->size() : uint64_t{1} << shape().cell_count();
  }

  // Only large batches make the server build the table that answers a whole shape.
  BatchSizes Prepare() override {
    SpelledOut();
    const size_t most = connection_.limits().max_batch_masks();
    return {list_ ? kCautiousBatch : most, most};
  }

  Rows Solve(std::span<const uint64_t> indexes) const override {
    auto request = PegsRequest<v1::BatchScoreBoardsRequest>(spelled_out_.value());
    for (const uint64_t index : indexes) request.add_boards(BoardAt(index).pegs);
    const auto reply = connection_.Call<v1::BatchScoreBoardsResponse>("BatchScoreBoards", request);
    CheckReplySize(reply.scores_size(), request.boards_size());
    Rows rows;
    for (int i = 0; i < reply.scores_size(); ++i) {
      AppendBoardRow(format_, shape().Format({request.boards(i)}), reply.scores(i), rows.text);
    }
    return rows;
  }

  std::string Description() override {
    Checksum cells;
    cells.Add(Name(shape().lattice()));
    for (const pegs::Point point : shape().points()) {
      cells.Add(point.row);
      cells.Add(point.column);
    }
    std::string description =
        fmt::format("{} of {} with shape {:016x} and weights", Extent(), GameName(), cells.value());
    for (const int weight : SpelledOut().game.weights().values()) {
      description += fmt::format(" {}", weight);
    }
    return description;
  }

  RowState Check(uint64_t index, std::string_view row) const override {
    const std::string board = fmt::format("\"{}\",", shape().Format(BoardAt(index)));
    return row.find(board) != std::string_view::npos ? RowState::kSolved : RowState::kOtherExport;
  }

  // A row has neither the rule nor the weights.
  bool RowsIncludeAllInputs() const override { return false; }

 private:
  const pegs::Shape& shape() const { return setup_.game.shape(); }

  pegs::Board BoardAt(uint64_t index) const { return list_ ? (*list_)[index] : pegs::Board{index}; }

  std::string Extent() const {
    if (!list_) return "all";
    Checksum boards;
    for (const pegs::Board board : *list_) boards.Add(board.pegs);
    return fmt::format("the list {:016x}", boards.value());
  }

  std::string GameName() const {
    return fmt::format("{}-{}", shape().name(), Name(setup_.game.rules()));
  }

  // A weight set's values are fetched once and sent with every call, so that all rows have the same
  // weights even if the set changes on the server meanwhile.
  const PegsSetup& SpelledOut() {
    if (!spelled_out_) spelled_out_ = WithServersWeights(setup_, connection_);
    return *spelled_out_;
  }

  PegsSetup setup_;
  std::optional<std::vector<pegs::Board>> list_;
  RowFormat format_;
  Connection& connection_;
  std::optional<PegsSetup> spelled_out_;
};

}  // namespace

std::unique_ptr<ExportJob> MakeBoardJob(const PegsSetup& setup,
                                        std::optional<std::vector<pegs::Board>> list,
                                        RowFormat format, Connection& connection) {
  if (const int cells = setup.game.shape().cell_count(); !list && cells > kMaxTableBits) {
    throw InvalidArgument("the shape has 2^{} boards, and --all takes at most 2^{}", cells,
                          kMaxTableBits);
  }
  return std::make_unique<BoardJob>(setup, std::move(list), format, connection);
}

}  // namespace pegbox::client

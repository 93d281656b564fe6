#include "client/cli/export/board_job.h"

#include <algorithm>

#include "client/cli/export/checksum.h"
#include "client/cli/messages.h"
#include "client/cli/weight_set.h"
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
    return {list_ ? kCautiousBatch : kMaxBatch, kMaxBatch};
  }

  Rows Solve(uint64_t first, size_t count) const override {
    Rows rows;
    for (const int score : Scores(first, count)) {
      AppendBoardRow(format_, shape().Format(BoardAt(first++)), score, rows.text);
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

  // This covers the name of a weight set, but not its values.
  std::string LegacyDescription() const override {
    const size_t hash = std::hash<std::string>()(setup_.game.Key() + setup_.weight_set);
    return fmt::format("{} of {} with hash {:x}", Extent(), GameName(), hash);
  }

  bool CanKeepLegacyRow(uint64_t index, std::string_view row) override {
    if (index % kMaxBatch == 0) {
      scores_to_check_ = Scores(index, std::min<uint64_t>(kMaxBatch, RowCount() - index));
    }
    std::string expected;
    AppendBoardRow(format_, shape().Format({index}), scores_to_check_[index % kMaxBatch], expected);
    if (row == expected) return true;
    throw InvalidArgument(
        "it is the start of another export: row {} is not what this one gives, so the weights or "
        "the shape have changed since; restore them, or delete it",
        index + 1);
  }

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

  // SpelledOut() has been called.
  std::vector<int> Scores(uint64_t first, size_t count) const {
    auto request = PegsRequest<v1::BatchScoreBoardsRequest>(spelled_out_.value());
    for (size_t i = 0; i < count; ++i) request.add_boards(BoardAt(first + i).pegs);
    const auto reply = connection_.Call<v1::BatchScoreBoardsResponse>("BatchScoreBoards", request);
    CheckReplySize(reply.scores_size(), request.boards_size());
    return {reply.scores().begin(), reply.scores().end()};
  }

  PegsSetup setup_;
  std::optional<std::vector<pegs::Board>> list_;
  RowFormat format_;
  Connection& connection_;
  std::optional<PegsSetup> spelled_out_;
  std::vector<int> scores_to_check_;  // Of the batch that CanKeepLegacyRow() has reached.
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

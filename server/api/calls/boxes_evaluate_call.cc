// EvaluatePositions, for masks and for wide positions.
#include <algorithm>
#include <bit>
#include <numeric>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/calls/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/analysis/limits.h"

namespace pegbox::api {
namespace {

using boxes::EdgeSet;
using engine::Engine;
using engine::Task;
using Request = v1::EvaluatePositionsRequest;
using Response = v1::EvaluatePositionsResponse;

constexpr int kMaskBits = 64;

std::vector<uint64_t> ReadMasks(const Request& request, const boxes::Grid& grid) {
  CheckBatchSize("positions", request.positions_size(), kMaxBatchMasks);
  if (grid.edge_count() > kMaskBits && !request.positions().empty()) {
    throw InvalidArgument(
        "a {} grid has {} edges, and a mask holds at most {} (use "
        "wide_positions)",
        grid.Name(), grid.edge_count(), kMaskBits)
        .InField("rows and columns");
  }
  const uint64_t outside = ~grid.edges().mask();
  ReadEach("positions", request.positions(), [&](uint64_t mask) {
    if ((mask & outside) != 0) grid.EdgesOfMask(mask);  // Throws, with the reason.
  });
  return {request.positions().begin(), request.positions().end()};
}

std::vector<EdgeSet> ReadWidePositions(const Request& request, const boxes::Grid& grid) {
  CheckBatchSize("wide_positions", request.wide_positions_size(), kMaxBatchMasks);
  if (!request.positions().empty()) {
    throw InvalidArgument("give one or the other").InField("positions and wide_positions");
  }
  std::vector<EdgeSet> positions;
  positions.reserve(request.wide_positions_size());
  ReadEach("wide_positions", request.wide_positions(), [&](const std::string& bytes) {
    const EdgeSet& drawn = positions.emplace_back(ReadEdges(grid, bytes));
    if (!request.skip_too_large()) CheckExactLimits({grid, ReadRules(request.rules()), drawn});
  });
  return positions;
}

int CountOf(uint64_t edges) { return std::popcount(edges); }
int CountOf(const EdgeSet& edges) { return edges.size(); }

template <typename Items, typename List>
void WriteList(const Items& items, List& list) {
  const auto count = static_cast<int>(items.size());
  list.Reserve(count);
  std::ranges::copy(items, list.AddNAlreadyReserved(count));
}

// Serialized messages that are joined parse as one. So a list of strings or messages is appended a
// few items at a time, since all of it would take ten times as much memory as a message. Each list
// must stay in one run, or Protobuf would give its key twice in JSON.
void AppendList(size_t count, const std::function<void(size_t, Response&)>& add_item,
                std::string& reply) {
  constexpr size_t kItemsPerPiece = 512;
  Response piece;
  for (size_t i = 0; i < count; piece.Clear()) {
    for (const size_t end = std::min(count, i + kItemsPerPiece); i < end; ++i) add_item(i, piece);
    piece.AppendToString(&reply);
  }
}

// Puts the finished grid, which takes no work, in place of each position that is past the limits.
// Returns the open boxes of each such position, and 0 for the others.
std::vector<uint8_t> SkipTooLarge(const Request& request, const boxes::Grid& grid,
                                  std::vector<EdgeSet>& positions) {
  std::vector<uint8_t> skipped;
  if (!request.skip_too_large()) return skipped;
  for (EdgeSet& drawn : positions) {
    const boxes::Position position = {grid, ReadRules(request.rules()), drawn};
    skipped.push_back(
        static_cast<uint8_t>(boxes::IsWithinExactLimits(position) ? 0 : position.OpenBoxes()));
    if (skipped.back() != 0) drawn = grid.edges();
  }
  return skipped;
}

// `too_large` is as SkipTooLarge() returns it.
template <typename Edges>
Task EvaluateTask(Engine& engine, const Request& request, const boxes::Grid& grid,
                  std::vector<Edges> positions, std::vector<uint8_t> too_large) {
  const boxes::EvaluateOptions options = {request.with_best_moves(), request.with_move_margins(),
                                          request.with_bounds()};
  const bool reads_moves = options.with_best_moves || options.with_move_margins;
  // A position, its best moves, and a few bytes for its margin and its place in the lists.
  constexpr size_t kBytesEach = 2 * sizeof(Edges) + 16;
  const size_t reply_bytes_each =
      3 + (options.with_bounds ? 4 : 0) + (options.with_best_moves ? sizeof(Edges) : 0);
  engine::BoxesWork work = {
      .grid = grid,
      .rules = ReadRules(request.rules()),
      .undrawn = std::vector<uint8_t>(positions.size()),
      .lookahead = reads_moves ? engine::Lookahead::kOneMove : engine::Lookahead::kNone,
      .reads = positions.size() * (reads_moves ? grid.edge_count() : 1),
      .time_limit = ReadTimeLimit(request),
      .bytes = positions.size() * kBytesEach,
      .reply_bytes = positions.size() * reply_bytes_each};
  std::ranges::transform(positions, work.undrawn.begin(), [&](const Edges& drawn) {
    return static_cast<uint8_t>(grid.edge_count() - CountOf(drawn));
  });
  if (options.with_move_margins) {
    // A margin takes at least a byte on the wire, and a list four more.
    const size_t margins = std::accumulate(work.undrawn.begin(), work.undrawn.end(), size_t{0});
    if (margins + 4 * positions.size() > kMaxMessageBytes) throw ReplyTooLarge();
    work.bytes += margins;
    work.reply_bytes += margins + 4 * positions.size();
  }
  const size_t memory_for_table =
      positions.empty() ? engine.MemoryForTable(engine::TableSpec(grid, work.rules)) : 0;
  auto solve = [grid, options, rules = work.rules, positions = std::move(positions),
                too_large = std::move(too_large), memory_for_table, reply_bytes = work.reply_bytes,
                has_time_limit = work.time_limit.has_value()](boxes::Solver& solver) {
    boxes::Evaluations<Edges> all = Evaluate(grid, rules, positions, options, solver);
    for (size_t i = 0; i < too_large.size(); ++i) {
      if (too_large[i] == 0) continue;
      all.solved[i] = 0;
      if (!options.with_bounds) continue;
      all.lowest_margins[i] = static_cast<int8_t>(-too_large[i]);
      all.highest_margins[i] = static_cast<int8_t>(too_large[i]);
    }
    Response response;
    WriteList(too_large, *response.mutable_too_large());
    response.set_memory_for_table(memory_for_table);
    response.set_rules(ToMessage(rules));
    WriteList(all.margins, *response.mutable_margins());
    WriteList(all.lowest_margins, *response.mutable_lowest_margins());
    WriteList(all.highest_margins, *response.mutable_highest_margins());
    if (has_time_limit) WriteList(all.solved, *response.mutable_solved());
    if constexpr (std::is_same_v<Edges, uint64_t>)
      WriteList(all.best_moves, *response.mutable_best_moves());
    std::string reply = response.SerializeAsString();
    reply.reserve(reply_bytes);
    if constexpr (std::is_same_v<Edges, EdgeSet>) {
      AppendList(
          all.best_moves.size(),
          [&](size_t i, Response& piece) {
            piece.add_wide_best_moves(all.best_moves[i].Bytes(grid.edge_count()));
          },
          reply);
    }
    AppendList(
        options.with_move_margins ? positions.size() : 0,
        [&](size_t i, Response& piece) {
          WriteList(all.MoveMarginsOf(i), *piece.add_move_margins()->mutable_margins());
        },
        reply);
    return reply;
  };
  return BoxesTask(engine, std::move(work), std::move(solve));
}

Task EvaluatePositions(Engine& engine, const Request& request) {
  const boxes::Grid grid = ReadGrid(request);
  if (request.wide_positions().empty()) {
    std::vector<uint64_t> masks = ReadMasks(request, grid);
    std::vector<uint8_t> too_large(request.skip_too_large() ? masks.size() : 0);
    return EvaluateTask(engine, request, grid, std::move(masks), std::move(too_large));
  }
  std::vector<EdgeSet> positions = ReadWidePositions(request, grid);
  std::vector<uint8_t> too_large = SkipTooLarge(request, grid, positions);
  return EvaluateTask(engine, request, grid, std::move(positions), std::move(too_large));
}

}  // namespace

std::vector<Method> EvaluateMethods() {
  return {{"EvaluatePositions", ParseAndHandle<Request, EvaluatePositions>, Method::Kind::kBatch}};
}

}  // namespace pegbox::api

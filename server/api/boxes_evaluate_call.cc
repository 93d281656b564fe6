// EvaluatePositions, for masks and for wide positions.
#include <algorithm>
#include <bit>
#include <numeric>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/boxes_tasks.h"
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
        "rows and columns: a {} grid has {} edges, and a mask holds at most {} (use "
        "wide_positions)",
        grid.Name(), grid.edge_count(), kMaskBits);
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
    throw InvalidArgument("positions and wide_positions: give one or the other");
  }
  std::vector<EdgeSet> positions;
  positions.reserve(request.wide_positions_size());
  ReadEach("wide_positions", request.wide_positions(), [&](const std::string& bytes) {
    EdgeSet& drawn = positions.emplace_back();
    for (int64_t byte = 0; byte < std::ssize(bytes); ++byte) {
      for (unsigned bits = static_cast<uint8_t>(bytes[byte]); bits != 0; bits &= bits - 1) {
        const int64_t number = 8 * byte + std::countr_zero(bits);
        if (number >= grid.edge_count()) grid.EdgeNumbered(number);  // Throws, with the reason.
        drawn.Add(static_cast<boxes::Edge>(number));
      }
    }
    if (!request.skip_too_large()) CheckExactLimits({grid, ReadRules(request.rules()), drawn});
  });
  return positions;
}

int CountOf(uint64_t edges) { return std::popcount(edges); }
int CountOf(const EdgeSet& edges) { return edges.size(); }

template <typename Item, typename List>
void WriteList(const std::vector<Item>& items, List& list) {
  const auto count = static_cast<int>(items.size());
  list.Reserve(count);
  std::ranges::copy(items, list.AddNAlreadyReserved(count));
}

void WriteBestMoves(const boxes::Grid&, const std::vector<uint64_t>& all, Response& response) {
  WriteList(all, *response.mutable_best_moves());
}

void WriteBestMoves(const boxes::Grid& grid, const std::vector<EdgeSet>& all, Response& response) {
  for (const EdgeSet& moves : all) {
    std::string& bytes = *response.add_wide_best_moves();
    bytes.resize((grid.edge_count() + 7) / 8);
    for (const boxes::Edge move : moves) {
      char& byte = bytes[Index(move) / 8];
      byte = static_cast<char>(byte | 1 << Index(move) % 8);
    }
  }
}

// Puts the finished grid, which takes no work, in place of each position that is past the limits.
std::vector<uint8_t> SkipTooLarge(const Request& request, const boxes::Grid& grid,
                                  std::vector<EdgeSet>& positions) {
  std::vector<uint8_t> skipped;
  if (!request.skip_too_large()) return skipped;
  for (EdgeSet& drawn : positions) {
    skipped.push_back(boxes::IsWithinExactLimits({grid, ReadRules(request.rules()), drawn}) ? 0
                                                                                            : 1);
    if (skipped.back() == 1) drawn = grid.edges();
  }
  return skipped;
}

// `too_large` has a 0 or 1 for each position, if that was asked for.
template <typename Edges>
Task EvaluateTask(Engine& engine, const Request& request, const boxes::Grid& grid,
                  std::vector<Edges> positions, std::vector<uint8_t> too_large) {
  const boxes::EvaluateOptions options = {request.with_best_moves(), request.with_move_margins()};
  const bool reads_moves = options.with_best_moves || options.with_move_margins;
  // A position, its results, and their place in the reply.
  constexpr size_t kBytesEach = 3 * sizeof(Edges);
  engine::BoxesWork work = {.grid = grid,
                            .rules = ReadRules(request.rules()),
                            .undrawn = std::vector<uint8_t>(positions.size()),
                            .reads = positions.size() * (reads_moves ? grid.edge_count() : 1),
                            .time_limit = ReadTimeLimit(request),
                            .bytes = positions.size() * kBytesEach};
  std::ranges::transform(positions, work.undrawn.begin(), [&](const Edges& drawn) {
    return static_cast<uint8_t>(grid.edge_count() - CountOf(drawn));
  });
  if (options.with_move_margins) {
    // A margin takes at least a byte on the wire, and a list four more. In memory they take more.
    constexpr size_t kBytesPerList = 96;
    constexpr size_t kBytesPerMargin = 6;
    const size_t margins = std::accumulate(work.undrawn.begin(), work.undrawn.end(), size_t{0});
    if (margins + 4 * positions.size() > kMaxMessageBytes) throw ReplyTooLarge();
    work.bytes += positions.size() * kBytesPerList + margins * kBytesPerMargin;
  }
  const size_t memory_for_table =
      positions.empty() ? engine.MemoryForTable(engine::TableSpec(grid, work.rules)) : 0;
  auto solve = [grid, options, rules = work.rules, positions = std::move(positions),
                too_large = std::move(too_large), memory_for_table,
                has_time_limit = work.time_limit.has_value()](boxes::Solver& solver) {
    boxes::Evaluations<Edges> all = Evaluate(grid, rules, positions, options, solver);
    for (size_t i = 0; i < too_large.size(); ++i) {
      if (too_large[i] == 1) all.solved[i] = 0;
    }
    Response response;
    WriteList(too_large, *response.mutable_too_large());
    response.set_memory_for_table(memory_for_table);
    response.set_rules(ToMessage(rules));
    WriteList(all.margins, *response.mutable_margins());
    WriteBestMoves(grid, all.best_moves, response);
    for (const std::vector<int8_t>& margins : all.move_margins) {
      WriteList(margins, *response.add_move_margins()->mutable_margins());
    }
    if (has_time_limit) WriteList(all.solved, *response.mutable_solved());
    return response.SerializeAsString();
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
  return {{"EvaluatePositions", ParseAnd<Request, EvaluatePositions>, Method::Kind::kBatch}};
}

}  // namespace pegbox::api

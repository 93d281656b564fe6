#include "client/cli/export/jobs/position_source.h"

#include <algorithm>
#include <random>

#include "client/cli/export/checksum.h"
#include "client/cli/export/jobs/export_job.h"
#include "client/cli/files/files.h"
#include "client/cli/match/greedy_move.h"
#include "client/cli/terminal/option_values.h"
#include "server/base/quote.h"
#include "server/base/text/csv_guard.h"
#include "server/base/text/decode.h"

namespace pegbox::client {
namespace {

using boxes::Position;

std::string GameName(const Position& position) {
  return fmt::format("{}-{}", position.grid.Name(), Name(position.rules));
}

formats::PositionList ReadPositions(std::string bytes, const BoxesInput& input,
                                    const formats::GameOptions& options) {
  std::vector<text::LineEnd> line_ends;
  const std::string text = text::Decode(std::move(bytes), &line_ends);
  if (input.format || !formats::IsPositionList(text)) {
    formats::PositionList list;
    ReadEachSavedGame(text, input, [&](const formats::GameRecord& record, int64_t, int64_t) {
      list.positions.Add(record.now().position());
    });
    return list;
  }
  if (input.game || input.to_move) {
    throw InvalidArgument("it is a list of positions, and {} is only for a saved game",
                          input.game ? "--game" : "--to-move");
  }
  return formats::ReadPositionList(text, options, line_ends);
}

// The positions themselves are summed rather than the file, since they alone decide the rows.
std::string Describe(const formats::PositionList& list) {
  Checksum checksum;
  for (size_t i = 0; i < list.positions.size(); ++i) {
    const auto [grid, rules, drawn] = list.positions[i];
    const int classic = rules == boxes::Rules::kClassic ? 1 : 0;
    checksum.Add(drawn.mask());
    checksum.Add(grid.rows() << 16 | grid.columns() << 8 | classic);
    for (const boxes::Edge edge : drawn.Without(boxes::EdgeSet::FromMask(drawn.mask()))) {
      checksum.Add(Index(edge));
    }
  }
  for (const std::string& id : list.ids) checksum.Add(id);
  return fmt::format("{} from a file, with checksum {:016x}", list.positions.size(),
                     checksum.value());
}

}  // namespace

PositionSource WholeTable(const Position& empty) {
  const int edges = empty.grid.edge_count();
  if (edges > kMaxTableBits) {
    throw InvalidArgument(
        "a {} grid has 2^{} positions, and --all takes at most 2^{}; try --sample",
        empty.grid.Name(), edges, kMaxTableBits);
  }
  return {"all of " + GameName(empty), uint64_t{1} << edges, edges, [empty](uint64_t index) {
            return Position{empty.grid, empty.rules, boxes::EdgeSet::FromMask(index)};
          }};
}

UndrawnRange UndrawnRange::Parse(const std::string& text) {
  const size_t dots = text.find("..");
  if (dots == std::string::npos && text.find_first_of("-:,", 1) != std::string::npos) {
    throw InvalidArgument("--undrawn: {} is neither a number nor a range such as 16..30",
                          Quote(text));
  }
  const int64_t least = ParseNumberOption("--undrawn", text.substr(0, dots), 0, boxes::kMaxEdges);
  if (dots == std::string::npos) return {least, least};
  return {least,
          ParseNumberOption("--undrawn's end", text.substr(dots + 2), least, boxes::kMaxEdges)};
}

PositionSource Sample(const Position& empty, int64_t count, UndrawnRange undrawn, int64_t seed) {
  const int edges = empty.grid.edge_count();
  const uint64_t choices = undrawn.most - undrawn.least + 1;
  const std::string range = choices == 1 ? std::to_string(undrawn.most)
                                         : fmt::format("{}..{}", undrawn.least, undrawn.most);
  if (undrawn.most > edges) {
    throw InvalidArgument("--undrawn is {}, but a {} grid has only {} edges", range,
                          empty.grid.Name(), edges);
  }
  const uint64_t first_seed = std::mt19937_64(seed)();
  return {fmt::format("{} of {} with {} undrawn, seed {}", count, GameName(empty), range, seed),
          static_cast<uint64_t>(count), edges, [=](uint64_t index) {
            std::mt19937_64 random(first_seed + index);
            // A single number takes nothing from `random`. Unfinished exports depend on that.
            const int64_t left = undrawn.least + (choices == 1 ? 0 : random() % choices);
            Position position = empty;
            while (position.UndrawnCount() > left) position.drawn.Add(GreedyMove(position, random));
            return position;
          }};
}

PositionSource PositionsInFile(const BoxesInput& input) {
  const formats::GameOptions options = ParseGameOptions(input);
  return NamingTheFile(*input.file, [&] {
    formats::PositionList list = ReadPositions(ReadInflated(*input.file), input, options);
    const std::string description = Describe(list);
    if (list.ids_are_guarded) std::ranges::transform(list.ids, list.ids.begin(), text::Unguard);
    const size_t count = list.positions.size();
    int most_edges = 0;
    for (size_t i = 0; i < count; ++i) {
      most_edges = std::max(most_edges, list.positions[i].grid.edge_count());
    }
    return PositionSource{
        description, count, most_edges,
        [positions = std::move(list.positions)](uint64_t index) { return positions[index]; },
        std::move(list.ids)};
  });
}

}  // namespace pegbox::client

#include "client/cli/export/position_source.h"

#include <random>

#include "client/cli/export/checksum.h"
#include "client/cli/export/export_job.h"
#include "client/cli/files.h"
#include "client/cli/greedy_move.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"

namespace pegbox::client {
namespace {

using boxes::Position;
using formats::PackedPosition;

std::string GameName(const Position& position) {
  return fmt::format("{}-{}", position.grid.Name(), Name(position.rules));
}

formats::PositionList ReadPositions(std::string bytes, const BoxesInput& input,
                                    const formats::GameOptions& options) {
  std::vector<text::LineEnd> line_ends;
  const std::string text = text::Decode(std::move(bytes), &line_ends);
  if (input.format || !formats::IsPositionList(text)) {
    return {{formats::Pack(ReadSavedGame(text, input).now().position())}};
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
  for (const PackedPosition& position : list.positions) {
    const int classic = position.rules == boxes::Rules::kClassic ? 1 : 0;
    checksum.Add(position.drawn);
    checksum.Add(position.rows << 16 | position.columns << 8 | classic);
  }
  for (const std::string& id : list.ids) checksum.Add(id);
  return fmt::format("{} from a file, with checksum {:016x}", list.positions.size(),
                     checksum.value());
}

std::string DescribeAsLegacy(const std::string& bytes, const BoxesInput& input) {
  std::string description = fmt::format(
      "a file with hash {:x}, size {}, rules {}", std::hash<std::string>()(text::Clean(bytes)),
      input.size.value_or("unset"), input.rules.value_or("unset"));
  if (input.format) description += ", read as " + *input.format;
  if (input.game) description += fmt::format(", game {}", *input.game);
  return description;
}

}  // namespace

PositionSource WholeTable(const Position& empty) {
  const int edges = empty.grid.edge_count();
  if (edges > kMaxTableBits) {
    throw InvalidArgument(
        "a {} grid has 2^{} positions, and --all takes at most 2^{}; try --sample",
        empty.grid.Name(), edges, kMaxTableBits);
  }
  return {"all of " + GameName(empty), uint64_t{1} << edges,
          [game = formats::Pack(empty)](uint64_t index) {
            return PackedPosition{index, game.rows, game.columns, game.rules};
          }};
}

PositionSource Sample(const Position& empty, int64_t count, int64_t undrawn, int64_t seed) {
  formats::Pack(empty);  // Refuses a grid that is too large.
  if (undrawn > empty.grid.edge_count()) {
    throw InvalidArgument("--undrawn is {}, but a {} grid has only {} edges", undrawn,
                          empty.grid.Name(), empty.grid.edge_count());
  }
  const uint64_t first_seed = std::mt19937_64(seed)();
  return {fmt::format("{} of {} with {} undrawn, seed {}", count, GameName(empty), undrawn, seed),
          static_cast<uint64_t>(count), [=](uint64_t index) {
            std::mt19937_64 random(first_seed + index);
            Position position = empty;
            while (position.UndrawnCount() > undrawn) {
              position.drawn.Add(GreedyMove(position, random));
            }
            return formats::Pack(position);
          }};
}

PositionSource PositionsInFile(const BoxesInput& input, bool may_resume) {
  const formats::GameOptions options = ParseGameOptions(input);
  return NamingTheFile(*input.file, [&] {
    std::string bytes = text::ReadFile(*input.file);
    const std::string legacy_description = may_resume ? DescribeAsLegacy(bytes, input) : "";
    formats::PositionList list = ReadPositions(std::move(bytes), input, options);
    const std::string description = Describe(list);
    const size_t count = list.positions.size();
    return PositionSource{
        description, count,
        [positions = std::move(list.positions)](uint64_t index) { return positions[index]; },
        std::move(list.ids), legacy_description};
  });
}

}  // namespace pegbox::client

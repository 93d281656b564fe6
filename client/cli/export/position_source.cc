#include "client/cli/export/position_source.h"

#include <random>

#include "client/cli/files.h"
#include "client/cli/boxes_input.h"

namespace pegbox::client {
namespace {

using boxes::Edge;
using boxes::Position;
using formats::PackedPosition;

std::string GameName(const Position& position) {
  return fmt::format("{}-{}", position.grid.Name(), Name(position.rules));
}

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

// As most people play: take a box, or else offer none, or else draw anything.
Edge CasualMove(const Position& position, std::mt19937_64& random) {
  std::vector<Edge> choices;
  int best = 0;
  for (const Edge edge : position.Undrawn()) {
    const int appeal = position.BoxesWonBy(edge) > 0 ? 2 : position.BoxesOfferedBy(edge) == 0;
    if (appeal > best) choices.clear();
    best = std::max(best, appeal);
    if (appeal == best) choices.push_back(edge);
  }
  // The standard fixes this engine's output, but not that of its distributions.
  return choices[random() % choices.size()];
}

PositionSource Sample(const Position& empty, const ExportOptions& options) {
  formats::Pack(empty);  // Refuses a grid that is too large.
  if (options.undrawn > empty.grid.edge_count()) {
    throw InvalidArgument("--undrawn is {}, but a {} grid has only {} edges", options.undrawn,
                          empty.grid.Name(), empty.grid.edge_count());
  }
  const uint64_t first_seed = std::mt19937_64(options.seed)();
  return {fmt::format("{} of {} with {} undrawn, seed {}", *options.sample, GameName(empty),
                      options.undrawn, options.seed),
          static_cast<uint64_t>(*options.sample), [=, undrawn = options.undrawn](uint64_t index) {
            std::mt19937_64 random(first_seed + index);
            Position position = empty;
            while (position.UndrawnCount() > undrawn)
              position.drawn.Add(CasualMove(position, random));
            return formats::Pack(position);
          }};
}

formats::PositionList ReadPositions(std::string_view text, const BoxesInput& input,
                                    const formats::GameOptions& options) {
  if (input.format || !formats::IsPositionList(text)) {
    return {{formats::Pack(ReadSavedGame(text, input).now().position())}};
  }
  if (input.game || input.to_move) {
    throw InvalidArgument("it is a list of positions, and {} is only for a saved game",
                          input.game ? "--game" : "--to-move");
  }
  return formats::ReadPositionList(text, options);
}

// All that decides which positions are read, so that --resume can tell another export's.
std::string Describe(const std::string& text, const BoxesInput& input) {
  std::string description =
      fmt::format("a file with hash {:x}, size {}, rules {}", std::hash<std::string>()(text),
                  input.size.value_or("unset"), input.rules.value_or("unset"));
  if (input.format) description += ", read as " + *input.format;
  if (input.game) description += fmt::format(", game {}", *input.game);
  return description;
}

PositionSource FromFile(const BoxesInput& input) {
  const formats::GameOptions options = ParseGameOptions(input);
  return NamingTheFile(*input.file, [&] {
    const std::string text = ReadText(*input.file);
    formats::PositionList list = ReadPositions(text, input, options);
    const size_t count = list.positions.size();
    return PositionSource{
        Describe(text, input), count,
        [positions = std::move(list.positions)](uint64_t index) { return positions[index]; },
        std::move(list.ids)};
  });
}

}  // namespace

PositionSource LoadPositions(const ExportOptions& options) {
  if (options.boxes.file) return FromFile(options.boxes);
  const Position empty = formats::EmptyGame(ParseGameOptions(options.boxes)).position();
  if (options.all) return WholeTable(empty);
  if (options.sample) return Sample(empty, options);
  throw InvalidArgument("export needs its positions: --all, --file FILE or --sample N");
}

}  // namespace pegbox::client

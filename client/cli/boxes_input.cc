#include "client/cli/boxes_input.h"

#include "client/cli/files.h"
#include "client/cli/output.h"
#include "server/base/quote.h"
#include "server/base/text/clean.h"
#include "server/base/text/scanner.h"
#include "server/games/pegs/formats/shape_file.h"
#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::client {
namespace {

using formats::GameRecord;

pegs::Rules ParsePegRules(const PegsInput& input) {
  constexpr std::string_view kChoices =
      "free-removal (any peg may also be taken off) or jumps-only";
  if (!input.rules && (input.shape || input.shape_file)) {
    throw InvalidArgument("a shape needs --rules: {}", kChoices);
  }
  for (const pegs::Rules rules : {pegs::Rules::kFreeRemoval, pegs::Rules::kJumpsOnly}) {
    if (!input.rules || input.rules == Name(rules)) return rules;
  }
  throw InvalidArgument("--rules: {} is not a rule of pegs: {}", Quote(*input.rules), kChoices);
}

pegs::Shape LoadShape(const PegsInput& input, std::string& drawing) {
  if (!input.shape_file) {
    return Naming("--shape", [&] { return pegs::Shape::Named(input.shape.value_or("hex19")); });
  }
  return NamingTheFile(*input.shape_file, [&] {
    drawing = formats::ReadShapeFile(ReadText(*input.shape_file));
    return pegs::Shape::Drawn(
        input.lattice == "square" ? pegs::Lattice::kSquare : pegs::Lattice::kHexagonal, drawing);
  });
}

GameRecord FirstMoves(const GameRecord& record, std::optional<int64_t> count) {
  if (count > std::ssize(record.moves())) {
    throw InvalidArgument("--after is {}, but the game has only {}", *count,
                          text::Counted(std::ssize(record.moves()), "move", "moves"));
  }
  return count ? record.After(*count) : record;
}

}  // namespace

PegsSetup LoadPegs(const PegsInput& input) {
  std::string drawing;
  const pegs::Shape shape = LoadShape(input, drawing);
  const pegs::Rules rules = ParsePegRules(input);
  if (input.weights) {
    return NamingTheFile(*input.weights, [&] {
      return PegsSetup{{shape, rules, pegs::ParseWeights(ReadText(*input.weights))}, drawing};
    });
  }
  if (input.weight_set && (input.weight_set->empty() || !text::IsUtf8(*input.weight_set))) {
    throw InvalidArgument("--weight-set: {} is not a name", Quote(*input.weight_set));
  }
  return {{shape, rules, pegs::Weights::Unit(shape.cell_count())},
          drawing,
          input.weight_set.value_or("")};
}

formats::GameOptions ParseGameOptions(const BoxesInput& input) {
  formats::GameOptions options = {.game = input.game, .format_option = input.format_option};
  if (input.size) options.grid = Naming("--size", [&] { return formats::ParseGrid(*input.size); });
  if (input.rules) {
    options.rules = Naming("--rules", [&] { return formats::ParseRules(*input.rules); });
  }
  if (input.to_move) {
    options.to_move = input.to_move == "first" ? boxes::Player::kFirst : boxes::Player::kSecond;
  }
  return options;
}

GameRecord ReadSavedGame(std::string_view text, const BoxesInput& input) {
  // Nothing in its text tells it from KSquares' own format, which it would be misread as.
  if (!input.format && input.file->ends_with(".dabble.dbl")) {
    throw InvalidArgument("it is saved for Dabble; save it again in KSquares' own .dbl format");
  }
  const formats::GameOptions options = ParseGameOptions(input);
  const formats::GameFormat& format =
      input.format ? formats::FormatNamed(*input.format) : formats::RecogniseFormat(text, options);
  const std::string reading = fmt::format("read as {}", format.description);
  const GameRecord record = Naming(reading, [&] { return ReadGame(text, format, options); });
  if (format.implies_classic) {
    Note(fmt::format("{}: {}, which implies the classic rules", FileName(*input.file), reading));
  }
  if (const int unowned = formats::UnownedBoxes(record.start())) {
    Note(fmt::format("{}: it holds no scores, so {} for nobody", FileName(*input.file),
                     text::Counted(unowned, "closed box counts", "closed boxes count")));
  }
  return FirstMoves(record, input.after);
}

GameRecord LoadGame(const BoxesInput& input) {
  const formats::GameOptions options = ParseGameOptions(input);
  if (input.file) {
    return NamingTheFile(*input.file, [&] { return ReadSavedGame(ReadText(*input.file), input); });
  }
  std::string moves;
  for (const std::string& move : input.moves) moves.append(move).append(" ");
  return FirstMoves(ReadGame(text::Clean(moves), formats::FormatNamed("pairs"), options),
                    input.after);
}

}  // namespace pegbox::client

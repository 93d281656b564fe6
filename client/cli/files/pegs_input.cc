#include "client/cli/files/pegs_input.h"

#include <algorithm>
#include <array>

#include "client/cli/files/files.h"
#include "client/cli/terminal/output.h"
#include "server/base/quote.h"
#include "server/base/text/clean.h"
#include "server/base/text/scanner.h"
#include "server/games/pegs/formats/shape_file.h"
#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::client {
namespace {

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

constexpr std::array kLattices = {pegs::Lattice::kSquare, pegs::Lattice::kHexagonal,
                                  pegs::Lattice::kDiagonal};

// Returns what `read` makes of a board's text. Where that fails on other symbols, it says what to
// do.
template <typename Read>
auto ReadCells(const std::string& text, const formats::Symbols& symbols, Read read) {
  try {
    return read(symbols.Translate(text));
  } catch (const Error& error) {
    if (!symbols.are_usual() || text::HasOnly(text, "#. /\t\n")) throw;
    throw error.WithClause("--symbols names other characters, as in --symbols 'Xo-'");
  }
}

pegs::Board ParseBoard(const std::string& text, const formats::Symbols& symbols,
                       const pegs::Shape& shape) {
  // The usual symbols stay welcome, since pegbox prints them.
  if (text::HasOnly(text, "#. /\t\n") && !symbols.Names('#') && !symbols.Names('.'))
    return shape.ParseBoard(text);
  return ReadCells(text, symbols,
                   [&](const std::string& cells) { return shape.ParseBoard(cells); });
}

pegs::Cell ParseCell(const std::string& option, const std::string& text, const pegs::Shape& shape) {
  return Naming(option, [&] { return shape.ParseCell(text::Trim(text::Clean(text))); });
}

pegs::Shape LoadShape(const PegsInput& input, std::string& drawing) {
  if (!input.shape_file) {
    return Naming("--shape", [&] { return pegs::Shape::Named(input.shape.value_or("hex19")); });
  }
  const pegs::Lattice lattice =
      *std::ranges::find(kLattices, *input.lattice, [](pegs::Lattice any) { return Name(any); });
  return NamingTheFile(*input.shape_file, [&] {
    return ReadCells(ReadFoldedText(*input.shape_file), input.symbols,
                     [&](const std::string& cells) {
                       std::string notice;
                       drawing = formats::ReadShapeFile(cells, lattice, &notice);
                       if (!notice.empty())
                         Note(fmt::format("{}: {}", FileName(*input.shape_file), notice));
                       return pegs::Shape::Drawn(lattice, drawing);
                     });
  });
}

std::optional<pegs::Board> LoadGoal(const BoardInput& input, const formats::Symbols& symbols,
                                    const pegs::Shape& shape) {
  if (input.finish) return pegs::Board{Bit(ParseCell("--finish", *input.finish, shape))};
  if (!input.goal) return std::nullopt;
  return Naming("--goal", [&] { return ParseBoard(text::Clean(*input.goal), symbols, shape); });
}

}  // namespace

formats::CellLabels BoardInput::labels() const {
  const auto is_name = [](const Text& cell) {
    return cell && !text::HasOnly(text::Clean(*cell), "0123456789 ");
  };
  return names || is_name(vacant) || is_name(finish) ? formats::CellLabels::kNames
                                                     : formats::CellLabels::kNumbers;
}

PegsSetup LoadPegs(const PegsInput& input, const BoardInput& with_goal) {
  std::string drawing;
  const pegs::Shape shape = LoadShape(input, drawing);
  const pegs::Rules rules = ParsePegRules(input);
  const std::optional<pegs::Board> goal = LoadGoal(with_goal, input.symbols, shape);
  if (input.weights) {
    return NamingTheFile(*input.weights, [&] {
      return PegsSetup{{shape, rules, pegs::ParseWeights(ReadFoldedText(*input.weights)), goal},
                       drawing};
    });
  }
  if (input.weight_set && (input.weight_set->empty() || !text::IsUtf8(*input.weight_set))) {
    throw InvalidArgument("--weight-set: {} is not a name", Quote(*input.weight_set));
  }
  return {{shape, rules, pegs::Weights::Unit(shape.cell_count()), goal},
          drawing,
          input.weight_set.value_or("")};
}

PegsSetup LoadPuzzle(PegsInput input, const BoardInput& with_goal) {
  if (!input.shape && !input.shape_file) {
    throw InvalidArgument(
        "a puzzle needs --shape, such as english33 or triangle15, or --shape-file");
  }
  input.rules = Name(pegs::Rules::kJumpsOnly);
  return LoadPegs(input, with_goal);
}

pegs::Board LoadBoard(const BoardInput& input, const formats::Symbols& symbols,
                      const PegsSetup& setup, std::string_view command) {
  const pegs::Shape& shape = setup.game.shape();
  if (input.vacant) return shape.FullBoard().After({ParseCell("--vacant", *input.vacant, shape)});
  if (input.file) {
    return NamingTheFile(*input.file,
                         [&] { return ParseBoard(ReadFoldedText(*input.file), symbols, shape); });
  }
  if (!input.board.empty()) {
    std::string board;
    for (const std::string& part : input.board) board.append(part).append(" ");
    return Naming("board", [&] { return ParseBoard(text::Clean(board), symbols, shape); });
  }
  if (!setup.drawing.empty()) return shape.ParseBoard(setup.drawing);
  throw InvalidArgument(
      "{0} needs a board, --file or --vacant. An unquoted # starts a shell comment, so put the "
      "board in quotes: pegbox {0} '{1}'",
      command, shape.Format(shape.FullBoard()));
}

}  // namespace pegbox::client

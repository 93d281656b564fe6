#include "client/cli/pegs_input.h"

#include "client/cli/files.h"
#include "client/cli/output.h"
#include "server/base/quote.h"
#include "server/base/text/decode.h"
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

pegs::Shape LoadShape(const PegsInput& input, std::string& drawing) {
  if (!input.shape_file) {
    return Naming("--shape", [&] { return pegs::Shape::Named(input.shape.value_or("hex19")); });
  }
  return NamingTheFile(*input.shape_file, [&] {
    const pegs::Lattice lattice =
        input.lattice == "square" ? pegs::Lattice::kSquare : pegs::Lattice::kHexagonal;
    std::string notice;
    drawing = formats::ReadShapeFile(ReadFoldedText(*input.shape_file), lattice, &notice);
    if (!notice.empty()) Note(fmt::format("{}: {}", FileName(*input.shape_file), notice));
    return pegs::Shape::Drawn(lattice, drawing);
  });
}

}  // namespace

void AddPegsOptions(OptionList& list, PegsInput& input) {
  list.AddText("--shape", "NAME", input.shape,
               "hex19 (the default), triangle10/15/21, squareRxC or english33");
  list.AddInputFile("--shape-file", "FILE", input.shape_file,
                    "A drawing of a shape, with # or . for each cell");
  list.AddChoice("--lattice", {"square", "hexagonal"}, input.lattice,
                 "How the drawing's cells adjoin");
  list.AddInputFile("--weights", "FILE", input.weights, "A weight for each cell (all 1)");
  list.AddText("--weight-set", "NAME", input.weight_set, "Weights that the server loaded");
  list.Excludes("--shape-file", "--shape");
  list.Needs("--shape-file", "--lattice");
  list.Needs("--lattice", "--shape-file");
  list.Excludes("--weight-set", "--weights");
}

PegsSetup LoadPegs(const PegsInput& input) {
  std::string drawing;
  const pegs::Shape shape = LoadShape(input, drawing);
  const pegs::Rules rules = ParsePegRules(input);
  if (input.weights) {
    return NamingTheFile(*input.weights, [&] {
      return PegsSetup{{shape, rules, pegs::ParseWeights(ReadFoldedText(*input.weights))}, drawing};
    });
  }
  if (input.weight_set && (input.weight_set->empty() || !text::IsUtf8(*input.weight_set))) {
    throw InvalidArgument("--weight-set: {} is not a name", Quote(*input.weight_set));
  }
  return {{shape, rules, pegs::Weights::Unit(shape.cell_count())},
          drawing,
          input.weight_set.value_or("")};
}

}  // namespace pegbox::client

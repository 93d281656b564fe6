// Shapes by name and by drawing, and boards on them. The input is the shape, a '|', and the board.
#include <cstdlib>
#include <string_view>

#include "server/base/error.h"
#include "server/games/pegs/analysis/solver.h"

namespace pegbox::pegs {
namespace {

// A board survives being written out, and both methods agree on it where that is quick to see.
template <typename MakeShape>
void Check(MakeShape make_shape, std::string_view board_text) try {
  const Shape shape = make_shape();
  const Board board = shape.ParseBoard(board_text);
  if (shape.ParseBoard(shape.Format(board)) != board) std::abort();
  if (shape.cell_count() > 12) return;

  const Game game(shape, Rules::kJumpsOnly, Weights::Unit(shape.cell_count()));
  Worker worker;
  if (Table(game, worker).Score(board) != Solver(game, {}, worker).Score(board)) std::abort();
} catch (const Error& error) {
  if (error.code() != ErrorCode::kInvalidArgument) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string_view shape = input.substr(0, input.find('|'));
  const std::string_view board = input.substr(input.find('|') + 1);  // All of it, with no '|'.
  Check([&] { return Shape::Named(shape); }, board);
  Check([&] { return Shape::Drawn(Lattice::kSquare, shape); }, board);
  Check([&] { return Shape::Drawn(Lattice::kHexagonal, shape); }, board);
  return 0;
}

}  // namespace pegbox::pegs

// The words that both kinds of peg picture use.
#include <fmt/core.h>

#include "client/pictures/pegs.h"

namespace pegbox::pictures {

std::vector<Step> Steps(const pegs::Game& game, pegs::Board start,
                        std::span<const pegs::Move> moves, CellLabels labels) {
  std::vector<Step> steps;
  pegs::Board board = start;
  int total = 0;
  for (const pegs::Move move : moves) {
    board = board.After(move);
    total += game.Points(move);
    steps.push_back({move, board,
                     fmt::format("{}. {}", steps.size() + 1, Describe(game.shape(), move, labels)),
                     fmt::format("{:+}, total {}", game.Points(move), total)});
  }
  return steps;
}

std::vector<Step> PuzzleSteps(const pegs::Shape& shape, pegs::Board start,
                              std::span<const pegs::Move> jumps, CellLabels labels) {
  std::vector<Step> steps;
  for (size_t done = 1; done <= jumps.size(); ++done) {
    start = start.After(jumps[done - 1]);
    steps.push_back(
        {jumps[done - 1], start,
         fmt::format("{}. {}", done, WriteMoves(shape, jumps.subspan(done - 1, 1), labels)[0]),
         fmt::format("move {}", pegs::CountRuns(jumps.first(done)))});
  }
  return steps;
}

std::string Describe(const pegs::Shape& shape, pegs::Move move, CellLabels labels) {
  const auto label = [&](pegs::Cell cell) { return Label(shape, cell, labels); };
  if (move.is_removal()) return fmt::format("remove {}", label(move.from));
  return fmt::format("{} over {} to {}", label(move.from), label(move.over), label(move.to));
}

std::string Title(const pegs::Game& game) {
  const std::string& shape = game.shape().name();
  return fmt::format("Peg solitaire on {}, {} rules", shape == "custom" ? "a custom shape" : shape,
                     Name(game.rules()));
}

bool IsWeighted(const pegs::Game& game) {
  return game.weights() != pegs::Weights::Unit(game.shape().cell_count());
}

}  // namespace pegbox::pictures

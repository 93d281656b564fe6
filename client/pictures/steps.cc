// The words that both kinds of peg picture use.
#include <fmt/core.h>

#include "client/pictures/pegs.h"

namespace pegbox::pictures {

std::vector<Step> Steps(const pegs::Game& game, pegs::Board start,
                        std::span<const pegs::Move> moves) {
  std::vector<Step> steps;
  pegs::Board board = start;
  int total = 0;
  for (const pegs::Move move : moves) {
    board = board.After(move);
    total += game.Points(move);
    steps.push_back({move, board, fmt::format("{}. {}", steps.size() + 1, Describe(move)),
                     fmt::format("{:+}, total {}", game.Points(move), total)});
  }
  return steps;
}

std::string Describe(pegs::Move move) {
  if (move.is_removal()) return fmt::format("remove {}", Number(move.from));
  return fmt::format("{} over {} to {}", Number(move.from), Number(move.over), Number(move.to));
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

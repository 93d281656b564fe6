#include "tests/load/requests.h"

#include <algorithm>
#include <numeric>

namespace pegbox::load {
namespace {

// Whether some box would have three sides after `edge`.
bool OffersBox(const plain::BoxesGame& game, int edge) {
  const auto has = [&](int side) { return side == edge || game.drawn[side] == '1' ? 1 : 0; };
  const int horizontals = (game.rows + 1) * game.columns;
  for (int top = 0; top < game.rows * game.columns; ++top) {
    const int left = horizontals + top + top / game.columns;
    if (has(top) + has(top + game.columns) + has(left) + has(left + 1) == 3) return true;
  }
  return false;
}

}  // namespace

std::vector<int> Random::Weights(int cells) {
  std::vector<int> weights(cells);
  for (int& weight : weights) weight = Between(-20, 100);
  return weights;
}

std::vector<int> Random::Shuffled(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::shuffle(numbers.begin(), numbers.end(), engine_);
  return numbers;
}

std::string BoardText(uint64_t board, int cells) {
  std::string text;
  for (int cell = 0; cell < cells; ++cell) text += (board >> cell & 1) != 0 ? '#' : '.';
  return text;
}

v1::ScoreBoardRequest NewWeights(Random& random) {
  v1::ScoreBoardRequest request;
  request.set_board(std::string(kHexCells, '#'));
  for (const int weight : random.Weights(kHexCells)) request.add_weights(weight);
  return request;
}

Game RandomGame(Random& random, int rows, int columns, bool classic, int undrawn) {
  Game game{plain::BoxesGame(rows, columns, classic), {}};
  game.request.set_rows(rows);
  game.request.set_columns(columns);
  game.request.set_rules(classic ? v1::BOXES_RULES_CLASSIC : v1::BOXES_RULES_ALTERNATING);
  std::vector<int> left = random.Shuffled(static_cast<int>(game.plain.drawn.size()));
  while (std::ssize(left) > undrawn) {
    auto edge =
        std::find_if_not(left.begin(), left.end(), [&](int e) { return OffersBox(game.plain, e); });
    if (edge == left.end()) edge = left.begin();
    game.plain.Play(*edge);
    game.request.add_moves()->set_index(*edge);
    left.erase(edge);
  }
  return game;
}

v1::PredictWinnerRequest Opening(Random& random) {
  return RandomGame(random, 5, 5, /*classic=*/true, /*undrawn=*/56).request;
}

}  // namespace pegbox::load

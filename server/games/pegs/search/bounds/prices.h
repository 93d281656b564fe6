// An upper bound on scores, from a price for each cell and one for a jump.
//
// Let no cell's price be negative, and let every jump score at most what it uses up:
//
//   weight[over] <= price[from] + price[over] - price[to] + jump price
//
// Adding this up over a game: the score is at most the price of the board's pegs, less that of the
// goal's, plus the jump price for each jump. A removal only uses up more. With no points at stake,
// such prices are Conway's pagoda functions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// The least that the pegs can cost when play ends.
template <typename PriceOf>
int64_t PriceOfGoal(const Game& game, PriceOf price_of) {
  int64_t total = 0;
  int64_t least = INT64_MAX;
  for (const Cell cell : game.goal().value_or(Board())) {
    total += price_of(cell);
    least = std::min<int64_t>(least, price_of(cell));
  }
  return game.ends_on_any_of_goal() ? std::min(least, total) : total;
}

// One set of prices. They are fixed-point integers, so that no rounding can make a bound false.
class Prices {
 public:
  static constexpr int kFractionBits = 12;

  // Takes any suggested cell prices, in points, and sets the jump price so that the inequality
  // above holds for every jump. The jump price may be negative only if the number of jumps is
  // known, and not merely limited.
  Prices(const Game& game, std::span<const double> suggested, bool jumps_are_exact);

  int64_t Of(Cell cell) const { return cells_[Index(cell)]; }
  // The price of the board's pegs, less that of the goal's.
  int64_t Surplus(Board board) const { return Total(board) - goal_; }
  // The upper bound on the score of a board with this Surplus(), in fixed point.
  int64_t Bound(int64_t surplus, int most_jumps) const { return surplus + jump_ * most_jumps; }

 private:
  int64_t Total(Board board) const;

  std::array<int64_t, kMaxCells> cells_{};
  int64_t goal_;
  int64_t jump_;
};

}  // namespace pegbox::pegs

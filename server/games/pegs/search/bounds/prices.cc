#include "server/games/pegs/search/bounds/prices.h"

#include <algorithm>
#include <cassert>

namespace pegbox::pegs {
namespace {

constexpr int64_t kPoint = int64_t{1} << Prices::kFractionBits;
// Low enough that no bound overflows.
constexpr int64_t kMaxPrice = int64_t{1} << 54;

}  // namespace

Prices::Prices(const Game& game, std::span<const double> suggested, bool jumps_are_exact)
    : jump_(jumps_are_exact ? -2 * kMaxPrice : 0) {
  assert(std::ssize(suggested) <= game.shape().cell_count());
  for (size_t cell = 0; cell < suggested.size(); ++cell) {
    const double price = suggested[cell] * kPoint;
    cells_[cell] = price > 0 ? static_cast<int64_t>(std::min<double>(price, kMaxPrice)) : 0;
  }
  goal_ = PriceOfGoal(game, [this](Cell cell) { return Of(cell); });
  for (const Move jump : game.shape().jumps()) {
    const int64_t used = Of(jump.from) + Of(jump.over) - Of(jump.to);
    jump_ = std::max(jump_, game.weights()[jump.over] * kPoint - used);
  }
}

int64_t Prices::Total(Board board) const {
  int64_t total = 0;
  for (const Cell cell : board) total += Of(cell);
  return total;
}

}  // namespace pegbox::pegs

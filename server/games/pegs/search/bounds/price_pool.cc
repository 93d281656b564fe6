#include "server/games/pegs/search/bounds/price_pool.h"

#include <algorithm>
#include <bit>

#include "server/games/pegs/search/bounds/price_kernel.h"

namespace pegbox::pegs {
namespace {

constexpr int kLanesInWidestVector = 16;
// The largest weight takes about this many bits.
constexpr int kWeightBits = 14;
// With no cell's price above this, no sum of 64 cells and 64 jumps overflows.
constexpr int64_t kMaxLanePrice = int64_t{1} << 22;

int ShiftFor(const ScoreRange& range) {
  const auto bits = static_cast<int>(std::bit_width(static_cast<unsigned>(range.scale())));
  return std::max(0, bits + Prices::kFractionBits - kWeightBits);
}

}  // namespace

PricePool::PricePool(const SearchSpace& space)
    : space_(space), kernel_(ChoosePriceKernel()), shift_(ShiftFor(space.range)) {
  const int cells = space.game.shape().cell_count();
  lanes_.of_nibbles.resize((cells + 3) / 4);
  lanes_.of_jumps.resize(cells + 1);
  for (; lanes_.used < kLanesInWidestVector; ++lanes_.used) Put(lanes_.used, space.flat_prices);
}

void PricePool::Add(const Prices& prices) {
  const int lane = 1 + static_cast<int>(added_++ % (PriceLanes::kCount - 1));
  if (lane < lanes_.used) return Put(lane, prices);
  // A lane in use must hold sound prices, so the new ones fill their whole vector.
  for (int i = 0; i < kLanesInWidestVector; ++i) Put(lanes_.used++, prices);
}

// As in Prices, any prices for the cells are sound once the jump price is set to suit them.
void PricePool::Put(int lane, const Prices& prices) {
  const Game& game = space_.game;
  int64_t highest = 0;
  for (const Cell cell : game.shape().FullBoard())
    highest = std::max(highest, prices.Of(cell) >> shift_);
  const int64_t divisor = highest / kMaxLanePrice + 1;

  std::array<int32_t, kMaxCells> cells{};
  for (const Cell cell : game.shape().FullBoard()) {
    cells[Index(cell)] = static_cast<int32_t>((prices.Of(cell) >> shift_) / divisor);
  }
  for (size_t nibble = 0; nibble < lanes_.of_nibbles.size(); ++nibble) {
    auto& rows = lanes_.of_nibbles[nibble];
    for (unsigned pegs = 1; pegs < rows.size(); ++pegs) {
      rows[pegs][lane] = rows[pegs & (pegs - 1)][lane] + cells[4 * nibble + std::countr_zero(pegs)];
    }
  }

  int64_t of_jump = space_.limit.is_exact() ? -3 * kMaxLanePrice : 0;
  for (const Move jump : game.shape().jumps()) {
    const int64_t points =
        ((int64_t{game.Points(jump)} << Prices::kFractionBits) + (1 << shift_) - 1) >> shift_;
    const int64_t used = cells[Index(jump.from)] + cells[Index(jump.over)] - cells[Index(jump.to)];
    of_jump = std::max(of_jump, points - used);
  }
  const int64_t of_goal = PriceOfGoal(game, [&](Cell cell) { return cells[Index(cell)]; });
  for (int jumps = 0; jumps < std::ssize(lanes_.of_jumps); ++jumps) {
    lanes_.of_jumps[jumps][lane] = static_cast<int32_t>(of_jump * jumps - of_goal);
  }
}

int64_t PricePool::Bound(Board board, int most_jumps) const {
  return int64_t{kernel_.of_board(lanes_, board, most_jumps)} << shift_;
}

}  // namespace pegbox::pegs

#include "server/games/pegs/search/beam_heuristic.h"

#include "server/games/pegs/search/jump_order.h"

namespace pegbox::pegs {

BeamHeuristic::BeamHeuristic(const Game& game) : remoteness_((game.shape().cell_count() + 7) / 8) {
  const Shape& shape = game.shape();
  for (const Point step : ForwardSteps(shape.lattice())) {
    BitMap::Images images{};
    for (const Cell cell : shape.FullBoard()) {
      const auto [row, column] = shape.points()[Index(cell)];
      const Cell next = shape.CellAt({row + step.row, column + step.column});
      images[Index(cell)] = next == Cell::kNone ? 0 : Bit(next);
    }
    neighbours_.emplace_back(images);
  }
  const Remoteness of_cells = RemotenessIn(game);
  constexpr float kCostOfRemoteness = 0.05F;
  for (size_t byte = 0; byte < remoteness_.size(); ++byte) {
    for (unsigned pegs = 1; pegs < 256; ++pegs) {
      remoteness_[byte][pegs] = remoteness_[byte][pegs & (pegs - 1)] +
                                kCostOfRemoteness * of_cells[8 * byte + std::countr_zero(pegs)];
    }
  }
}

}  // namespace pegbox::pegs

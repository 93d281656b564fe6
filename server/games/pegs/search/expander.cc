#include "server/games/pegs/search/expander.h"

#include <algorithm>
#include <bit>

namespace pegbox::pegs {

Expander::Expander(const SearchSpace& space)
    : space_(space), relaxation_(space.game, space.limit.is_exact()), pool_(space) {
  for (size_t first = 0; first < space.to_jump.size(); first += 64) {
    blocked_.push_back(Blocked<BitMap>(std::span(space.to_jump).subspan(first)));
  }
  for (const Move jump : space.game.shape().jumps()) {
    for (const BitMap& map : space.symmetries.maps()) {
      images_.push_back({~map(jump.emptied()), map(jump.filled())});
    }
  }
}

int Expander::Expand(Board board, int floor, std::vector<Successor>& successors) {
  const Node node = space_.Root(board, 0);
  const std::span<const Move> jumps = space_.game.shape().jumps();
  const int most_jumps = space_.limit.MostJumps(node.pegs - 1, node.board_class);
  int legal = 0;
  size_t count = 0;
  for (size_t group = 0; group < blocked_.size(); ++group) {
    for (uint64_t open = ~blocked_[group](board.pegs); open != 0; open &= open - 1, ++legal) {
      jumps_[count] = static_cast<uint32_t>(64 * group + std::countr_zero(open));
      const Move jump = jumps[jumps_[count]];
      const int with_removal =
          space_.limit.MostJumps(node.pegs - 2, node.board_class ^ space_.limit.ClassOf(jump.to));
      const int left = board.Has(jump.to) ? with_removal : most_jumps;
      steps_[count] = {jump, static_cast<uint8_t>(left)};
      count += left >= 0 ? 1 : 0;
    }
  }
  pool_.Bounds(board, std::span(steps_).first(count), bounds_.data());

  // A second pass with no branch keeps the steps that matter.
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    const int ceiling = space_.range.Ceiling(bounds_[i], steps_[i].most_jumps);
    jumps_[kept] = jumps_[i];
    kept += space_.game.weights()[steps_[i].jump.over] + ceiling > std::max(floor, kBelowEveryScore)
                ? 1
                : 0;
  }
  if (kept == 0) return legal;

  const std::vector<BitMap>& maps = space_.symmetries.maps();
  std::array<uint64_t, Symmetries::kMaxMaps> of_board;
  for (size_t i = 0; i < maps.size(); ++i) of_board[i] = maps[i](board.pegs);
  for (const uint32_t index : std::span(jumps_).first(kept)) {
    const Image* const images = images_.data() + index * maps.size();
    const Move jump = jumps[index];
    uint64_t least = (board.pegs & ~Bit(jump.from) & ~Bit(jump.over)) | Bit(jump.to);
    for (size_t i = 0; i < maps.size(); ++i) {
      least = std::min(least, (of_board[i] & images[i].kept) | images[i].filled);
    }
    successors.push_back({{least}, space_.game.weights()[jump.over], index});
  }
  return legal;
}

Expander::UpperBound Expander::UpperBoundOf(Board board) const {
  const int jumps = MostJumps(board);
  if (jumps < 0) return {kUnreachable, kUnreachable};
  const int64_t bound = pool_.Bound(board, jumps);
  return {space_.range.Ceiling(bound, jumps),
          static_cast<float>(bound) / (1 << Prices::kFractionBits)};
}

bool Expander::LearnToRuleOut(Board board, int floor) {
  floor = std::max(floor, kBelowEveryScore);
  if (UpperBoundOf(board).ceiling <= floor) return false;
  const int jumps = MostJumps(board);
  const Prices prices = relaxation_.Solve(board, jumps, kBelowEveryScore);
  if (space_.range.Ceiling(prices.Bound(prices.Surplus(board), jumps), jumps) > floor) return false;
  pool_.Add(prices);
  return true;
}

void Expander::LearnToRank(Board board) {
  const int jumps = MostJumps(board);
  if (UpperBoundOf(board).ceiling <= kBelowEveryScore) return;
  const Prices prices = relaxation_.Solve(board, jumps, kBelowEveryScore);
  const int64_t margin = (int64_t{space_.range.scale()} << Prices::kFractionBits) / 64;
  if (prices.Bound(prices.Surplus(board), jumps) < pool_.Bound(board, jumps) - margin)
    pool_.Add(prices);
}

}  // namespace pegbox::pegs

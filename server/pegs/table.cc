#include "pegs/table.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "base/pages.h"
#include "pegs/table/kernel.h"
#include "pegs/table/layout.h"
#include "pegs/table/recurrence.h"

namespace pegbox::pegs {
namespace {

// 256 GiB.
constexpr int kMaxTableCells = 36;
// The rows of one step share all but this many of their bits.
constexpr size_t kStepBits = 15;

size_t ScoreBytes(const Game& game) { return sizeof(int32_t) << game.shape().cell_count(); }

// Every combination of some bits, in order, sorted into levels. The lowest is at `shift`.
std::vector<std::vector<uint32_t>> ByLevel(std::span<const int> heights, int shift) {
  std::vector<std::vector<uint32_t>> levels(std::reduce(heights.begin(), heights.end()) + 1);
  levels[0] = {0};
  for (size_t bit = 0; bit < heights.size(); ++bit) {
    for (auto level = std::ssize(levels) - 1; level >= heights[bit]; --level) {
      const std::vector<uint32_t>& without = levels[level - heights[bit]];
      std::vector<uint32_t>& with = levels[level];
      with.resize(with.size() + without.size());
      std::ranges::transform(without, with.end() - std::ssize(without),
                             [&](uint32_t bits) { return bits | 1U << (shift + bit); });
    }
  }
  return levels;
}

// The rows of one level read only lower levels, so threads can share it.
void Fill(const Recurrence& recurrence, const Layout& layout, int32_t* scores, Worker& worker) {
  const std::span<const int> heights = layout.heights;
  const size_t low_bits = std::min(heights.size(), kStepBits);
  const auto lows = ByLevel(heights.first(low_bits), layout.lane_bits);
  const auto highs = ByLevel(heights.subspan(low_bits), 0);

  for (size_t level = 0; level < lows.size() + highs.size() - 1; ++level) {
    std::vector<std::pair<uint64_t, std::span<const uint32_t>>> steps;
    for (size_t high_level = 0; high_level < highs.size(); ++high_level) {
      if (high_level > level || level - high_level >= lows.size()) continue;
      for (const uint64_t high : highs[high_level]) {
        steps.emplace_back(high << (layout.lane_bits + low_bits), lows[level - high_level]);
      }
    }
    ShareSteps(worker, steps.size(),
               [&](size_t i) { FillRows(recurrence, steps[i].first, steps[i].second, scores); });
  }
}

}  // namespace

struct Table::Contents {
  Game game;
  Layout layout;
  Pages scores;
};

std::optional<size_t> Table::BytesFor(const Game& game) {
  if (game.shape().cell_count() > kMaxTableCells) return std::nullopt;
  return sizeof(Contents) + ScoreBytes(game);
}

Table::Table(const Game& game, Worker& worker) {
  const int vector_lanes = VectorLanes();
  const auto row_lanes =
      static_cast<unsigned>(std::min(kMaxRowVectors * vector_lanes, kMaxRowLanes));
  contents_ = std::make_unique<Contents>(Contents{
      game, Layout::Of(game.shape(), std::countr_zero(row_lanes)), Pages(ScoreBytes(game))});
  Fill(Recurrence(game, contents_->layout, vector_lanes), contents_->layout,
       contents_->scores.As<int32_t>(), worker);
}

Table::~Table() = default;

const Game& Table::game() const { return contents_->game; }

size_t Table::bytes() const { return sizeof(Contents) + ScoreBytes(game()); }

std::optional<int> Table::Score(Board board) const {
  return ScoreIfReachable(contents_->scores.As<int32_t>()[contents_->layout.index(board.pegs)]);
}

}  // namespace pegbox::pegs

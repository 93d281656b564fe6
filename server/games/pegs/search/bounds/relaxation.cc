#include "server/games/pegs/search/bounds/relaxation.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

namespace pegbox::pegs {
namespace {

constexpr double kTolerance = 1e-6;
constexpr double kZero = 1e-12;
// Makes all gains slightly different, so that the method cannot cycle among equal solutions.
constexpr double kPerturbation = 1e-9;
// Where no peg may be left over, this gain for each jump makes the solution leave none.
constexpr double kBonus = 64;
// Rounding errors build up with each pivot.
constexpr int kPivotsBetweenResets = 5000;
constexpr int kMaxPivotsForBoard = 300;

}  // namespace

Relaxation::Relaxation(const Game& game, bool jumps_are_exact)
    : game_(game),
      jumps_are_exact_(jumps_are_exact),
      cells_(game.shape().cell_count()),
      rows_(cells_ + (game.ends_on_any_of_goal() ? 2 : 1)) {
  for (const int32_t weight : game.weights().values()) {
    unit_ = std::max<double>(unit_, std::abs(weight));
  }
  const auto row = [](auto index) { return static_cast<uint8_t>(index); };
  for (int slack = 0; slack < rows_; ++slack) {
    columns_.push_back({{row(slack), kNoRow, kNoRow}, kNoRow, 0});
  }
  for (const Move jump : game.shape().jumps()) {
    const double nudge = kPerturbation * static_cast<double>(columns_.size() * 37 % 101) / 101;
    columns_.push_back({{row(jump.from), row(jump.over), row(cells_)},
                        row(jump.to),
                        game.Points(jump) / unit_ + nudge + (jumps_are_exact ? kBonus : 0)});
  }
  for (const Cell cell : game.ends_on_any_of_goal() ? *game.goal() : Board()) {
    columns_.push_back(
        {{row(cell), row(cells_ + 1), kNoRow}, kNoRow, kBonus + kPerturbation * Index(cell)});
  }
  Reset();
}

// The dual simplex method must start from prices at which no jump gains more than it costs. Cells
// that are free, and a jump price equal to the best gain, are such prices.
void Relaxation::Reset() {
  limits_ = values_ = duals_ = {};
  inverse_ = {};
  for (int row = 0; row < rows_; ++row) {
    basis_[row] = row;
    inverse_[row][row] = 1;
  }
  const auto best = std::ranges::max_element(columns_, {}, &Column::gain);
  if (best->gain > 0 && best->minus != kNoRow)
    Pivot(cells_, static_cast<int>(best - columns_.begin()));
  if (columns_.back().plus[1] == cells_ + 1)
    Pivot(cells_ + 1, static_cast<int>(columns_.size()) - 1);
  pivots_ = 0;
}

void Relaxation::SetLimit(int row, double limit) {
  const double change = limit - std::exchange(limits_[row], limit);
  if (change == 0) return;
  for (int i = 0; i < rows_; ++i) values_[i] += change * inverse_[i][row];
}

std::optional<int> Relaxation::LeavingRow() const {
  const auto* const least = std::min_element(values_.begin(), values_.begin() + rows_);
  if (*least > -kTolerance) return std::nullopt;
  return least - values_.begin();
}

// Here and in Pivot(), a first pass with no branch picks out the few entries that matter.
std::optional<int> Relaxation::EnteringColumn(int row) const {
  std::array<int, kRows + kMaxJumps + kMaxCells> candidates;
  size_t count = 0;
  for (int i = 0; i < std::ssize(columns_); ++i) {
    candidates[count] = i;
    count += columns_[i].Dot(inverse_[row]) < -kTolerance ? 1 : 0;
  }
  std::optional<int> best;
  double least = HUGE_VAL;
  for (const int i : std::span(candidates).first(count)) {
    const Column& column = columns_[i];
    const double ratio = (column.gain - column.Dot(duals_)) / column.Dot(inverse_[row]);
    if (ratio < least) best = i;
    least = std::min(least, ratio);
  }
  return best;
}

void Relaxation::Pivot(int row, int column) {
  assert(row < rows_ && column < std::ssize(columns_));
  const Column entering = columns_[column];
  Vector rates = {};
  std::array<int, kRows> changed;
  size_t count = 0;
  for (int i = 0; i < rows_; ++i) {
    rates[i] = entering.Dot(inverse_[i]);
    changed[count] = i;
    count += std::abs(rates[i]) > kZero ? 1 : 0;
  }

  Vector pivot = inverse_[row];
  const double scale = 1 / rates[row];
  const int width = (rows_ + 3) / 4 * 4;  // Whole vectors. The rest of each row is 0.
  for (int i = 0; i < width; ++i) pivot[i] *= scale;
  const double value = values_[row] * scale;
  const auto subtract = [&pivot, width](Vector& vector, double times) {
    for (int i = 0; i < width; ++i) vector[i] -= times * pivot[i];
  };
  subtract(duals_, entering.Dot(duals_) - entering.gain);
  for (const int i : std::span(changed).first(count)) {
    subtract(inverse_[i], rates[i]);
    values_[i] -= rates[i] * value;
  }
  inverse_[row] = pivot;
  values_[row] = value;
  basis_[row] = column;
  ++pivots_;
}

Prices Relaxation::PricesOf(Vector duals) const {
  for (double& dual : duals) dual *= unit_;
  return {game_, std::span(duals).first(cells_), jumps_are_exact_};
}

void Relaxation::SetLimits(Board board, int most_jumps) {
  const Board goal = game_.ends_on_any_of_goal() ? Board() : game_.goal().value_or(Board());
  for (int row = 0; row < cells_; ++row) {
    const auto cell = static_cast<Cell>(row);
    SetLimit(row, (board.Has(cell) ? 1 : 0) - (goal.Has(cell) ? 1 : 0));
  }
  SetLimit(cells_, most_jumps);
  if (game_.ends_on_any_of_goal()) SetLimit(cells_ + 1, 1);
}

Prices Relaxation::Solve(Board board, int most_jumps, int wanted) {
  if (pivots_ > kPivotsBetweenResets) Reset();
  SetLimits(board, most_jumps);

  const int bonuses = (jumps_are_exact_ ? most_jumps : 0) + (game_.ends_on_any_of_goal() ? 1 : 0);
  const double enough = (wanted - 0.1) / unit_ + kBonus * bonuses;
  for (int pivot = 0; pivot < kMaxPivotsForBoard; ++pivot) {
    const std::optional<int> row = LeavingRow();
    if (!row) break;
    if (std::transform_reduce(duals_.begin(), duals_.begin() + rows_, limits_.begin(), 0.0) <
        enough)
      break;
    if (const std::optional<int> column = EnteringColumn(*row)) {
      Pivot(*row, *column);
      continue;
    }
    // There is no solution, and this row is a pagoda function that shows it.
    Vector duals = duals_;
    const double times = kBonus * kMaxCells / -values_[*row];
    for (int i = 0; i < rows_; ++i) duals[i] += times * inverse_[*row][i];
    return PricesOf(duals);
  }
  return PricesOf(duals_);
}

Flows Relaxation::LastFlows() const {
  assert(!game_.ends_on_any_of_goal());
  Flows flows{};
  for (int row = 0; row < rows_; ++row) {
    if (basis_[row] >= rows_) flows[basis_[row] - rows_] = static_cast<float>(values_[row]);
  }
  return flows;
}

}  // namespace pegbox::pegs

#include "server/games/pegs/search/beam_search.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <vector>

#include "server/games/pegs/search/board_map.h"

namespace pegbox::pegs {
namespace {

// The weight of the score bound in a board's rank: a bound that is higher by the largest cell
// weight is worth this many units of BeamHeuristic.
constexpr float kWorthOfWeight = 8;
// A level solves one LP relaxation for this many of its boards, up to a limit.
constexpr size_t kBoardsPerRelaxation = 128;
constexpr size_t kMostRelaxations = 200;

constexpr size_t kBoardsPerCheckpoint = 2048;
// This many boards are expanded at a time, while their successors' entries are fetched.
constexpr size_t kBoardsAtOnce = 8;

// A back-pointer: the parent's index in the level before, times kMaxJumps, plus the jump that was
// made on it.
using Origin = uint32_t;

// The best path to a board: the points earned on it, and its last step.
struct Arrival {
  int earned;
  Origin origin;
};
using State = BoardMap<Arrival>::Entry;

class Beam {
 public:
  Beam(Board root, BeamTools& tools, MemoryBudget& budget, Worker& worker,
       ScoreBounds& score_bounds)
      : root_(root),
        space_(tools.space),
        expander_(tools.expander),
        heuristic_(tools.heuristic),
        worker_(worker),
        score_bounds_(score_bounds),
        memory_account_(budget),
        next_(budget, worker) {}

  uint64_t Run(size_t width) {
    if (space_.MayStopOn(root_) && score_bounds_.lowest < 0)
      score_bounds_ = {0, score_bounds_.highest};
    level_ = {{space_.symmetries.Canonical(root_), {0, 0}}};
    expander_.LearnToRank(level_[0].board);
    score_bounds_.LowerCeiling(expander_.UpperBoundOf(level_[0].board).ceiling);
    uint64_t expanded = 0;
    while (!level_.empty() && !score_bounds_.IsProven()) {
      expanded += level_.size();
      ExpandLevel();
      TakeNextLevel();
      Learn(width);
      if (level_.size() > width) KeepBest(width);
      std::vector<Origin>& origins = origins_.emplace_back(level_.size());
      std::ranges::transform(level_, origins.begin(),
                             [](State state) { return state.value.origin; });
      bytes_of_origins_ += origins.size() * sizeof(Origin);
    }
    if (level_.empty()) score_bounds_.LowerCeiling(highest_dropped_);
    return expanded;
  }

 private:
  void ExpandLevel() {
    std::vector<Successor> successors;
    std::vector<State> arrivals;
    for (size_t first = 0; first < level_.size(); first += kBoardsAtOnce) {
      if (first % kBoardsPerCheckpoint == 0) worker_.Checkpoint();
      arrivals.clear();
      for (size_t i = first; i < std::min(first + kBoardsAtOnce, level_.size()); ++i) {
        const int earned = level_[i].value.earned;
        successors.clear();
        expander_.Expand(level_[i].board, score_bounds_.floor() - earned, successors);
        for (const auto [board, points, jump] : successors) {
          next_.Prefetch(board);
          arrivals.push_back({board, {earned + points, static_cast<Origin>(i * kMaxJumps + jump)}});
        }
      }
      for (const auto [board, arrival] : arrivals) {
        Arrival& best = next_.Add(board, arrival).first;
        best = arrival.earned > best.earned ? arrival : best;
      }
    }
  }

  void TakeNextLevel() {
    // With room to rank the boards, or else to keep all their origins.
    memory_account_.Resize(bytes_of_origins_ + next_.size() * (sizeof(State) + 2 * sizeof(float)));
    level_ = std::vector<State>();
    level_.reserve(next_.size());
    Arrival best = {score_bounds_.floor(), 0};
    next_.Drain([&](State state) {
      level_.push_back(state);
      if (state.value.earned > best.earned && space_.MayStopOn(state.board)) best = state.value;
    });
    if (best.earned > score_bounds_.floor())
      score_bounds_ = {best.earned, score_bounds_.highest, LineTo(best)};
  }

  // A level is in the order of its hashes, so its first boards are a fair sample.
  void Learn(size_t width) {
    const size_t count =
        std::min({level_.size(), 1 + level_.size() / kBoardsPerRelaxation, kMostRelaxations});
    const bool ranks = level_.size() > width;
    size_t solved = 0;
    for (size_t i = 0; i < level_.size() && solved < count; ++i) {
      const auto [board, arrival] = level_[i];
      const int floor = score_bounds_.floor() - arrival.earned;
      if (expander_.UpperBoundOf(board).ceiling <= floor) continue;
      if (++solved % 32 == 0) worker_.Checkpoint();
      if (ranks) {
        expander_.LearnToRank(board);
      } else {
        expander_.LearnToRuleOut(board, floor);
      }
    }
  }

  void KeepBest(size_t width) {
    const float worth_of_point = kWorthOfWeight / static_cast<float>(space_.range.scale());
    std::vector<float> ranks(level_.size());
    size_t kept = 0;
    int highest = kUnreachable;
    for (size_t i = 0; i < level_.size(); ++i) {
      if (i % (4 * kBoardsPerCheckpoint) == 0) worker_.Checkpoint();
      const auto [board, arrival] = level_[i];
      const auto [ceiling, bound] = expander_.UpperBoundOf(board);
      if (arrival.earned + ceiling <= score_bounds_.floor()) continue;
      highest = std::max(highest, arrival.earned + ceiling);
      ranks[kept] =
          worth_of_point * (static_cast<float>(arrival.earned) + bound) + heuristic_(board);
      level_[kept++] = level_[i];
    }
    score_bounds_.LowerCeiling(std::max(highest, highest_dropped_));
    level_.resize(kept);
    if (kept <= width) return;

    std::vector<float> sorted(ranks.data(), ranks.data() + kept);
    std::nth_element(sorted.data(), &sorted[width - 1], sorted.data() + kept, std::greater());
    const float cut = sorted[width - 1];
    auto ties = std::count(sorted.data(), sorted.data() + width, cut);
    kept = 0;
    for (size_t i = 0; i < level_.size(); ++i) {
      const State state = level_[i];
      if (ranks[i] > cut || (ranks[i] == cut && ties-- > 0)) {
        level_[kept++] = state;
      } else if (highest_dropped_ < highest) {
        const int ceiling = state.value.earned + expander_.UpperBoundOf(state.board).ceiling;
        highest_dropped_ = std::max(highest_dropped_, ceiling);
      }
    }
    level_.resize(kept);
  }

  // The origins name jumps on canonical boards. The line makes their images, on the root's own.
  std::vector<Move> LineTo(Arrival last) const {
    std::vector<Origin> origins = {last.origin};
    for (size_t level = origins_.size(); level-- > 0;) {
      origins.push_back(origins_[level][origins.back() / kMaxJumps]);
    }
    const std::span<const Move> jumps = space_.game.shape().jumps();
    std::vector<Move> line;
    Board board = root_;
    for (size_t step = origins.size(); step-- > 0;) {
      const Move image = jumps[origins[step] % kMaxJumps];
      line.push_back(space_.symmetries.FromCanonical(board, image));
      board = board.After(line.back());
    }
    return line;
  }

  const Board root_;
  const SearchSpace& space_;
  Expander& expander_;
  const BeamHeuristic& heuristic_;
  Worker& worker_;
  ScoreBounds& score_bounds_;

  MemoryBudget::Account memory_account_;
  std::vector<State> level_;
  BoardMap<Arrival> next_;
  // For each level after the root's.
  std::vector<std::vector<Origin>> origins_;
  size_t bytes_of_origins_ = 0;
  int highest_dropped_ = kUnreachable;
};

}  // namespace

uint64_t BeamSearch(Board root, size_t width, BeamTools& tools, MemoryBudget& budget,
                    Worker& worker, ScoreBounds& score_bounds) {
  assert(width >= 1 && width <= kMaxBeamWidth);
  return Beam(root, tools, budget, worker, score_bounds).Run(width);
}

}  // namespace pegbox::pegs

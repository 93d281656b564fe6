#include "server/games/pegs/puzzles/fewest_moves.h"

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>
#include <utility>

namespace pegbox::pegs {
namespace {

// Penalties in a board's rank, in the units of BeamHeuristic.
constexpr float kCostOfPeg = 4;
constexpr float kCostOfCorner = 3;

// Only a board that is made for one peg to tour has more runs of one length than this.
constexpr size_t kMostRuns = 2048;
constexpr uint64_t kRunsPerCheckpoint = 8192;

// Some jumps by one peg: the board that they leave, and where that peg is.
struct RunOfJumps {
  uint64_t pegs;
  Cell cell;

  bool operator==(const RunOfJumps&) const = default;
};

class FewestMovesSearch {
 public:
  FewestMovesSearch(Prover& prover, const PuzzleResources& resources)
      : prover_(prover),
        game_(prover.game()),
        tools_(prover.tools()),
        worker_(resources.worker),
        memory_account_(resources.budget),
        parents_(resources.budget, resources.worker),
        corners_(game_.shape().FullBoard()) {
    for (const Move jump : game_.shape().jumps()) {
      jumps_from_[Index(jump.from)].push_back(jump);
      corners_.pegs &= ~Bit(jump.over);
    }
  }

  bool Shorten(Board root, size_t width, std::vector<Move>& solution) {
    std::vector<Board> level = {Canonical(root)};
    parents_.Add(level[0]);
    for (int left = CountRuns(solution) - 1; left > 0 && !level.empty(); --left) {
      level = NextLevel(level, left - 1);
      const auto end =
          std::ranges::find_if(level, [this](Board board) { return game_.MayStopOn(board); });
      if (end != level.end()) {
        solution = LineTo(root, *end);
        break;
      }
      if (level.size() <= width || left == 1) continue;
      KeepBest(level, width);
      is_complete_ = false;
    }
    return is_complete_;
  }

 private:
  Board Canonical(Board board) const { return tools_.space.symmetries.Canonical(board); }

  // No jump goes over a corner, so each peg there that must go starts a move of its own.
  int LeastMoves(Board board) const {
    if (game_.MayStopOn(board)) return 0;
    const Board in_corners = {board.pegs & corners_.pegs};
    const int may_stay = Board{in_corners.pegs & game_.goal()->pegs}.peg_count();
    return std::max(1, in_corners.peg_count() -
                           (game_.ends_on_any_of_goal() ? std::min(may_stay, 1) : may_stay));
  }

  // The new boards one move on, which may be won in `moves_left` more.
  std::vector<Board> NextLevel(const std::vector<Board>& level, int moves_left) {
    std::vector<Board> next;
    for (const Board parent : level) {
      prover_.Visit(parent);
      StartRuns(parent);
      while (!successors_.empty()) {
        for (const Successor& successor : successors_) parents_.Prefetch(successor.board);
        prover_.DropLost(successors_, 0);
        for (const Successor& successor : successors_) {
          const bool may_be_shorter = LeastMoves(successor.board) <= moves_left;
          if (may_be_shorter && parents_.Add(successor.board, parent).second)
            Keep(successor.board, next);
        }
        ExtendRuns();
      }
    }
    return next;
  }

  void StartRuns(Board board) {
    successors_.clear();
    tools_.expander.Expand(board, kBelowEveryScore, successors_);
    runs_.clear();
    for (Successor& successor : successors_) {
      const Move jump = game_.shape().jumps()[successor.jump];
      successor.jump = static_cast<uint32_t>(runs_.size());
      runs_.push_back({board.After(jump).pegs, jump.to});
    }
  }

  // Adds a jump to each run in every way. One that has reached a lost board need not go on.
  void ExtendRuns() {
    longer_runs_.clear();
    for (const Successor& successor : successors_) {
      const auto [pegs, cell] = runs_[successor.jump];
      for (const Move jump : jumps_from_[Index(cell)]) {
        if (Board{pegs}.Allows(jump))
          longer_runs_.push_back({Board{pegs}.After(jump).pegs, jump.to});
      }
    }
    std::ranges::sort(longer_runs_, {},
                      [](RunOfJumps run) { return std::pair(run.pegs, run.cell); });
    longer_runs_.erase(std::unique(longer_runs_.begin(), longer_runs_.end()), longer_runs_.end());
    if (longer_runs_.size() > kMostRuns) {
      longer_runs_.resize(kMostRuns);
      is_complete_ = false;
    }
    successors_.clear();
    runs_.clear();
    for (const RunOfJumps& run : longer_runs_) {
      CountNode();
      const Board board = {run.pegs};
      if (!prover_.has_table() && tools_.expander.UpperBoundOf(board).ceiling <= kBelowEveryScore)
        continue;
      successors_.push_back({Canonical(board), 0, static_cast<uint32_t>(runs_.size())});
      runs_.push_back(run);
    }
  }

  void CountNode() {
    if (++steps_ % kRunsPerCheckpoint == 0) worker_.Checkpoint();
  }

  // Room for two levels, and to rank one.
  void Keep(Board board, std::vector<Board>& level) {
    if (level.size() == level.capacity() && level.size() > most_kept_) {
      most_kept_ = level.size();
      memory_account_.Resize(8 * most_kept_ * sizeof(Board));
    }
    level.push_back(board);
  }

  void KeepBest(std::vector<Board>& level, size_t width) {
    std::vector<std::pair<float, uint64_t>> ranked;
    ranked.reserve(level.size());
    for (const Board board : level) {
      CountNode();
      const float cost = kCostOfPeg * static_cast<float>(board.peg_count()) +
                         kCostOfCorner * static_cast<float>(LeastMoves(board));
      ranked.emplace_back(tools_.heuristic(board) - cost, board.pegs);
    }
    std::nth_element(ranked.data(), &ranked[width], ranked.data() + ranked.size(), std::greater());
    level.resize(width);
    for (size_t i = 0; i < width; ++i) level[i] = {ranked[i].second};
  }

  // Extends `line` by jumps of the peg on `cell` to the target. A run never lands where it has
  // jumped, so it jumps none of the target's pegs.
  bool RunTo(Board board, Cell cell, Board target, std::vector<Move>& line) {
    if (board.peg_count() == target.peg_count()) return board == target;
    CountNode();
    for (const Move jump : jumps_from_[Index(cell)]) {
      if (!board.Allows(jump) || target.Has(jump.over)) continue;
      line.push_back(jump);
      if (RunTo(board.After(jump), jump.to, target, line)) return true;
      line.pop_back();
    }
    return false;
  }

  // To an image of the canonical board `target`.
  std::vector<Move> LineTo(Board root, Board target) {
    const Board parent = *parents_.Find(target);
    if (parent == Board()) return {};
    std::vector<Move> line = LineTo(root, parent);
    const Board board = game_.Replay(root, line).value().board;
    std::vector<Board> images = {target};
    for (const BitMap& map : tools_.space.symmetries.maps()) images.push_back({map(target.pegs)});
    for (const Board image : images) {
      if (Board{image.pegs & ~board.pegs}.peg_count() > 1) continue;
      for (const Cell cell : board) {
        if (RunTo(board, cell, image, line)) return line;
      }
    }
    throw std::logic_error("no move leads from a board to its successor");
  }

  Prover& prover_;
  const Game& game_;
  BeamTools& tools_;
  Worker& worker_;
  MemoryBudget::Account memory_account_;
  size_t most_kept_ = 1024;
  // Of every canonical board that has been reached. The root's is the empty board.
  BoardMap<Board> parents_;
  std::array<std::vector<Move>, kMaxCells> jumps_from_;
  Board corners_;
  // No board has been dropped that might lead to a shorter solution.
  bool is_complete_ = true;
  uint64_t steps_ = 0;

  // The runs of one length from one board. A successor's `jump` is an index of them.
  std::vector<RunOfJumps> runs_;
  std::vector<RunOfJumps> longer_runs_;
  std::vector<Successor> successors_;
};

}  // namespace

bool TryToShorten(Board board, size_t width, Prover& prover, const PuzzleResources& resources,
                  std::vector<Move>& solution) {
  return solution.empty() || FewestMovesSearch(prover, resources).Shorten(board, width, solution);
}

}  // namespace pegbox::pegs

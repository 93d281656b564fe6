#include "server/games/pegs/puzzles/solve.h"

#include <algorithm>
#include <functional>

#include "server/games/pegs/puzzles/fewest_moves.h"

namespace pegbox::pegs {
namespace {

constexpr size_t kFirstShorteningWidth = 64;
constexpr size_t kWidening = 8;

class PuzzleSolver {
 public:
  PuzzleSolver(Game game, Board board, const PuzzleResources& resources, PuzzleAnswer& answer)
      : prover_(std::move(game), resources),
        board_(board),
        resources_(resources),
        answer_(answer) {}

  void Solve() {
    Verdict verdict;
    for (int round = 0; !verdict.can_win; ++round)
      Attempt([&] { prover_.Judge(board_, round, verdict); });
    answer_.can_win = verdict.can_win;
    answer_.solution = verdict.solution;
  }

  // Each round gives every open jump a turn, so that a hard one does not cost the easy ones theirs.
  void GiveHints() {
    for (Hint& hint : answer_.hints) {
      if (hint.jump == answer_.solution.at(0)) hint.can_win = true;
    }
    const auto is_open = [](const Hint& hint) { return !hint.can_win; };
    for (int round = 0; std::ranges::any_of(answer_.hints, is_open); ++round) {
      for (Hint& hint : answer_.hints) {
        if (!is_open(hint)) continue;
        Verdict verdict;
        Attempt([&] { prover_.Judge(board_.After(hint.jump), round, verdict); });
        hint.can_win = verdict.can_win;
      }
    }
  }

  // Tries the widths in this range, until it has a proof or no more memory.
  void Shorten(size_t first_width, size_t last_width) {
    try {
      for (size_t width = first_width; width <= last_width && !answer_.fewest_moves;
           width *= kWidening) {
        if (TryToShorten(board_, width, prover_, resources_, answer_.solution)) {
          answer_.fewest_moves = CountRuns(answer_.solution);
        }
      }
    } catch (const OutOfMemory&) {  // The shortest so far stands.
    } catch (const MemoryRecalled&) {
      prover_.GiveBackMemory();
    }
  }

  void Count() {
    std::optional<SolutionStats> stats;
    while (!Attempt([&] { stats = prover_.Count(board_); })) {
    }
    if (stats) answer_.solution_count = SolutionCount{stats->solutions};
    prover_.GiveBackStats();
  }

 private:
  // False if a recall of memory cut it short.
  bool Attempt(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const MemoryRecalled&) {
      prover_.GiveBackMemory();
      return false;
    }
  }

  Prover prover_;
  const Board board_;
  const PuzzleResources& resources_;
  PuzzleAnswer& answer_;
};

void Answer(Game game, Board board, const PuzzleQuestion& question,
            const PuzzleResources& resources, PuzzleAnswer& answer) {
  PuzzleSolver solver(std::move(game), board, resources, answer);
  solver.Solve();
  if (answer.can_win == false) return;
  if (answer.solution.empty()) {  // The board is the goal, which any jump would lose.
    for (Hint& hint : answer.hints) hint.can_win = false;
  }
  if (!answer.solution.empty()) solver.GiveHints();
  // Narrow searches come first, so that a count that never ends leaves a fairly short solution.
  constexpr size_t kLastNarrowWidth = kFirstShorteningWidth * kWidening;
  if (question.with_fewest_moves) solver.Shorten(kFirstShorteningWidth, kLastNarrowWidth);
  if (question.with_solution_count) solver.Count();
  if (question.with_fewest_moves) solver.Shorten(kLastNarrowWidth * kWidening, UINT32_MAX);
}

}  // namespace

PuzzleAnswer SolvePuzzle(const Puzzle& puzzle, Board board, const PuzzleQuestion& question,
                         const PuzzleResources& resources) {
  PuzzleAnswer answer;
  for (const Move jump : puzzle.shape.jumps()) {
    if (question.with_hints && board.Allows(jump)) answer.hints.push_back({jump, std::nullopt});
  }
  try {
    if (std::optional<Game> game = puzzle.GameOf(board)) {
      Answer(*std::move(game), board, question, resources, answer);
    } else {
      answer.can_win = false;
    }
  } catch (const OutOfTime&) {  // What is proven so far stands.
  }
  if (answer.can_win == false) {
    for (Hint& hint : answer.hints) hint.can_win = false;
    if (question.with_solution_count) answer.solution_count = 0;
  }
  return answer;
}

}  // namespace pegbox::pegs

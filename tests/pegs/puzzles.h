// What the tests of the classic puzzle share.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "server/games/pegs/puzzles/generate.h"
#include "server/games/pegs/puzzles/solve.h"
#include "tests/pegs/cases.h"

namespace pegbox::pegs {

// Builds each table once, or has none.
class TestTables : public WinTables {
 public:
  enum class When { kNever, kWhenAsked, kAtOnce };

  explicit TestTables(When when) : when_(when) {}

  const WinTable* Find(const Game& game) override {
    return when_ == When::kAtOnce ? Build(game, {}) : nullptr;
  }
  const WinTable* Build(const Game& game, WinTable::Cost /*cost*/) override {
    if (when_ == When::kNever) return nullptr;
    std::unique_ptr<WinTable>& table = tables_[game.Key()];
    if (!table) table = std::make_unique<WinTable>(game, worker_);
    return table.get();
  }

 private:
  When when_;
  Worker worker_;
  std::map<std::string, std::unique_ptr<WinTable>> tables_;
};

struct TestResources {
  explicit TestResources(TestTables::When when, size_t bytes = size_t{256} << 20)
      : tables(when), budget(bytes, nullptr) {}

  PuzzleAnswer Solve(const Puzzle& puzzle, Board board, const PuzzleQuestion& question = {}) {
    return SolvePuzzle(puzzle, board, question, {tables, budget, worker});
  }
  GeneratedPuzzles Generate(const Puzzle& puzzle, const GenerateOptions& order) {
    return GeneratePuzzles(puzzle, order, {tables, budget, worker});
  }

  TestTables tables;
  MemoryBudget budget;
  Worker worker;
};

inline constexpr PuzzleQuestion kEverything = {true, true, true};

struct PuzzleCase {
  PuzzleCase(const ShapeCase& shape, std::optional<Board> goal)
      : puzzle{shape.shape, goal},
        shape(shape.plain),
        plain(shape.plain, goal ? std::optional(goal->pegs) : std::nullopt) {}

  // By the reference's rules.
  bool IsSolution(Board board, const std::vector<Move>& jumps) const {
    Board end = board;
    for (const Move jump : jumps) end = end.After(jump);
    const plain::PegGame game = {shape, std::vector(shape.cells, 1), false};
    return PlainReplay(game, board.pegs, jumps).has_value() && plain.IsWon(end.pegs);
  }

  // Whatever the answer says is right. Returns what is not, or nothing.
  std::string FaultIn(Board board, const PuzzleAnswer& answer) {
    const uint64_t solutions = plain.FactsOf(board.pegs).solutions;
    if (answer.can_win == (solutions == 0)) return "solvable";
    if (answer.can_win == true && !IsSolution(board, answer.solution)) return "solution";
    if (answer.solution_count && answer.solution_count != solutions) return "count";
    if (answer.fewest_moves && (answer.fewest_moves != plain.FewestMoves(board.pegs) ||
                                answer.fewest_moves != CountRuns(answer.solution))) {
      return "fewest moves";
    }
    for (const auto& [jump, can_win] : answer.hints) {
      if (can_win == (plain.FactsOf(board.After(jump).pegs).solutions == 0)) return "hint";
    }
    return "";
  }

  // The same, and it answers everything.
  std::string FaultInWhole(Board board, const PuzzleAnswer& answer) {
    const auto legal = std::ranges::count_if(shape.jumps, [board](plain::PegJump jump) {
      return (board.pegs >> jump.from & board.pegs >> jump.over & ~board.pegs >> jump.to & 1) != 0;
    });
    const auto known = std::ranges::count_if(
        answer.hints, [](const Hint& hint) { return hint.can_win.has_value(); });
    const bool is_whole = answer.can_win == answer.fewest_moves.has_value() &&
                          answer.solution_count && known == legal;
    return is_whole ? FaultIn(board, answer) : "incomplete";
  }

  Puzzle puzzle;
  plain::PegShape shape;
  plain::PegPuzzle plain;
};

inline Board FullBut(const Shape& shape, std::string_view cell) {
  return shape.FullBoard().After({shape.ParseCell(cell)});
}
inline Board Only(const Shape& shape, std::string_view cell) {
  return {Bit(shape.ParseCell(cell))};
}

// Asks everything of every `step`th board, with one peg anywhere, one peg and two pegs as the goal.
inline std::string FirstFaultOn(const ShapeCase& shape, TestTables::When when, uint64_t step,
                                std::mt19937_64& random) {
  for (const int goal_pegs : {0, 1, 2}) {
    const Board goal = RandomBoard(shape.plain.cells, goal_pegs, random);
    PuzzleCase test(shape, goal_pegs == 0 ? std::nullopt : std::optional(goal));
    TestResources resources(when);
    for (uint64_t mask = 0; mask <= shape.shape.FullBoard().pegs; mask += step) {
      const std::string fault =
          test.FaultInWhole({mask}, resources.Solve(test.puzzle, {mask}, kEverything));
      if (!fault.empty())
        return fmt::format("{}: {}, goal {}", fault, shape.shape.Format({mask}),
                           shape.shape.Format(goal));
    }
  }
  return "";
}

}  // namespace pegbox::pegs

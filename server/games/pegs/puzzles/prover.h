// Proves whether the boards of one puzzle can be won, and counts their solutions.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/base/memory/memory_budget.h"
#include "server/base/worker.h"
#include "server/games/pegs/search/beam_search.h"
#include "server/games/pegs/search/board_map.h"
#include "server/games/pegs/table/win_table.h"

namespace pegbox::pegs {

// A provider of WinTables, which stay valid for as long as the provider lives. This base class has
// none.
class WinTables {
 public:
  virtual ~WinTables() = default;

  // The game's table if it is in memory, and otherwise null.
  virtual const WinTable* Find(const Game& /*game*/) { return nullptr; }
  // Null if there is not the memory or the time for it.
  virtual const WinTable* Build(const Game& /*game*/, WinTable::Cost /*cost*/) { return nullptr; }
};

// What the work on a puzzle may use. It owns none of it.
struct PuzzleResources {
  WinTables& tables;
  MemoryBudget& budget;
  Worker& worker;
};

// How many sequences of jumps solve a puzzle.
using SolutionCount = __uint128_t;
// About 1.7e38. One more can be added to it.
inline constexpr SolutionCount kMaxSolutionCount = ~SolutionCount{0} >> 1;

// Packed, so that it takes half a cache line beside its board.
struct [[gnu::packed, gnu::aligned(8)]] SolutionStats {
  SolutionCount solutions;
  // The probability of winning when each jump is chosen uniformly at random.
  double chance;
};

// What is known so far about one board.
struct Verdict {
  std::optional<bool> can_win;
  std::vector<Move> solution = {};
};

// Proves boards by beam search and depth-first search, and switches to a WinTable once the search
// has taken about a quarter of the time that building one would. For one thread. Whatever the
// worker's checkpoints throw passes through, and leaves the prover usable. After MemoryRecalled,
// call GiveBackMemory().
class Prover {
 public:
  // The game must meet WinTable's conditions, but may be of any size.
  Prover(Game game, const PuzzleResources& resources);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  const Game& game() const { return game_; }
  bool has_table() const { return table_ != nullptr; }
  BeamTools& tools();

  // Works on the board for a time that grows with `round`, from 0, and may reach a verdict.
  void Judge(Board board, int round, Verdict& verdict);

  // Counts the board's solutions. Nothing if there are more than `most` solutions.
  std::optional<SolutionStats> Count(Board board, SolutionCount most = kMaxSolutionCount);

  // Drops from `successors`, from `first` on, those that are known to be lost.
  void DropLost(std::vector<Successor>& successors, size_t first);
  // Counts a visit to a canonical board. Every so often this solves the board's LP relaxation for
  // better prices, or passes a checkpoint.
  void Visit(Board board);

  void GiveBackMemory();
  void GiveBackStats() { stats_.Reset(); }

 private:
  struct GaveUp {};

  SolutionStats CountFrom(Board board, SolutionCount most);
  bool IsOutOfReach(Board board) const;
  std::vector<Move> SolutionOf(Board board);
  void ConsiderTable();

  const Game game_;
  const PuzzleResources resources_;
  const WinTable* table_;
  std::unique_ptr<BeamTools> tools_;

  // Caches by canonical board: the boards proven lost, and the counts of the others.
  BoardMap<NoValue> lost_;
  BoardMap<SolutionStats> stats_;
  // A stack of the successors of each board on the current search path.
  std::vector<Successor> successors_;

  uint64_t visits_ = 0;
  uint64_t give_up_at_ = UINT64_MAX;
  uint64_t next_relaxation_ = 0;
  uint64_t consider_table_at_ = 0;
  std::optional<WinTable::Cost> cost_of_table_;
};

}  // namespace pegbox::pegs

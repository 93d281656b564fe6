// Exact margins by the cheapest method that applies: a table, a table file, an Endgame or
// alpha-beta search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/base/memory/memory_account.h"
#include "server/base/worker.h"
#include "server/games/boxes/analysis/plan.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/search/transpositions/transpositions.h"
#include "server/games/boxes/table/file/reader.h"
#include "server/games/boxes/table/table.h"

namespace pegbox::boxes {

class Endgame;
class Network;
class ProofStore;
class RecentAnalyses;
class Search;

// What a solver may use. It owns none of it.
struct Resources {
  // The table of the positions' grid and rule, or null.
  const Table* table = nullptr;
  // May be null when there is a table, or when the Plan `is_short` and so needs no search.
  Transpositions* transpositions = nullptr;
  // The most memory for an Endgame.
  size_t scratch_bytes = 0;
  // May be null.
  RecentAnalyses* recent_analyses = nullptr;
  // Table files, of any grids and rules. They are never read when there is a table.
  std::span<const TableFile* const> files = {};
  // For estimates under the positions' rule, and to order a search's moves. May be null.
  const Network* network = nullptr;
  // A tree search may use up to `tree_bytes`. It reserves them from `tree_account`, if there is
  // one.
  MemoryAccount* tree_account = nullptr;
  size_t tree_bytes = 0;
  // May be null.
  ProofStore* proofs = nullptr;
};

// Answers the questions of one call, and keeps its Endgame and search state between them. Cheap to
// make. For one thread. Whatever the worker's checkpoints throw passes through.
//
// Every position passed in must satisfy CanSolve(), unless stated otherwise.
class Solver {
 public:
  Solver(const Resources& resources, Worker& worker);
  ~Solver();

  bool has_table() const { return resources_.table != nullptr; }
  // Null when there is no such cache, or when a table makes the cache useless.
  RecentAnalyses* recent_analyses() const {
    return has_table() ? nullptr : resources_.recent_analyses;
  }

  // May be null.
  const Network* network() const { return resources_.network; }
  // Resizes the tree search's memory reservation to `bytes`. False if refused: see MemoryAccount.
  bool TryHold(size_t bytes) const;

  // How many nodes its searches have expanded, on all threads.
  uint64_t nodes() const;

  // Throws when the work must stop. Callers that ask many quick questions call it now and then.
  void Checkpoint() { worker_.Checkpoint(); }

  // Whether there is a method for the position, however long it may take. Takes any position.
  bool CanSolve(const Position& position) const;
  // Says that the questions to come are about positions that follow from this one.
  void Expect(const Position& position);

  int Margin(const Position& position);
  // Whether the margin is `target` or more, which a search settles sooner than the margin itself.
  bool Reaches(const Position& position, int target) {
    return Decide(position, target).lower >= target;
  }
  // A null-window search: returns bounds that show whether the margin is `target` or more.
  Bounds Decide(const Position& position, int target);
  // The bounds that are known without searching. Takes any position, and passes no checkpoint.
  Bounds Known(const Position& position);
  // Like Known(), but slower, since it also asks RecentAnalyses.
  Bounds Remembered(const Position& position);

  // The same four questions, when the mover starts with `move`.
  int MarginOf(const Position& position, Edge move);
  bool Reaches(const Position& position, Edge move, int target) {
    return Decide(position, move, target).lower >= target;
  }
  Bounds Decide(const Position& position, Edge move, int target);
  Bounds Known(const Position& position, Edge move);

  // A move that reaches `target`; the position's margin must be at least `target`. Prefers a
  // capture, then an edge that offers no box.
  Edge MoveReaching(const Position& position, int target);
  // Any move that is known to reach `target` without searching.
  std::optional<Edge> KnownMoveReaching(const Position& position, int target);
  // Optimal play that starts with `first`, whose margin is `margin`, for at most `most` edges.
  // Unless it `may_search`, it ends where no optimal move is known.
  std::vector<Edge> BestLine(Position position, Edge first, int margin, size_t most,
                             bool may_search);

  // Runs `work`, which uses this solver, and returns true; or returns false once its searches have
  // expanded about `nodes` nodes. What they proved is kept for the next try.
  bool TryWithin(uint64_t nodes, const std::function<void()>& work);
  // Bounds that show who wins when the mover leads by `lead`, or nothing if that takes more than
  // about `nodes` nodes. Takes any position, and builds no endgame.
  std::optional<Bounds> TrySettle(const Position& position, int lead, uint64_t nodes);

 private:
  // The margin from a table, the endgame that is already built, or a file.
  std::optional<int> Read(const Position& position) const;
  // Like Read(), but first builds an endgame if that is cheaper than search.
  std::optional<int> LookUp(const Position& position);
  // Builds the position's endgame, unless search is cheaper.
  void ConsiderEndgame(const Position& position);
  // The position after the move. If the table files hold `position` but not that child, considers
  // building the endgame of `position`, which serves all its moves.
  Position Follow(const Position& position, Edge move);
  bool EndgameFits(int undrawn_edges) const;
  Search& search();

  Resources resources_;
  Worker& worker_;
  mutable TableFileReader files_;
  std::unique_ptr<Endgame> endgame_;
  std::unique_ptr<Search> search_;
};

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/solver.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/search/search.h"
#include "server/games/boxes/table/endgame.h"

namespace pegbox::boxes {
namespace {

// The undrawn edges in three groups, in the order that a person prefers: captures, edges that offer
// no box, and the rest.
std::array<EdgeSet, 3> MovesByPreference(const Position& position) {
  std::array<EdgeSet, 5> sides_by_drawn;  // Of the boxes with each number of sides drawn.
  for (int index = 0; index < position.grid.box_count(); ++index) {
    const auto box = static_cast<Box>(index);
    EdgeSet& sides = sides_by_drawn[position.SidesDrawn(box)];
    for (const Edge side : position.grid.SidesOf(box)) sides.Add(side);
  }
  const EdgeSet undrawn = position.Undrawn();
  const EdgeSet quiet = undrawn.Without(sides_by_drawn[3]);
  const EdgeSet safe = quiet.Without(sides_by_drawn[2]);
  return {undrawn.Without(quiet), safe, quiet.Without(safe)};
}

// Bounds on a move that wins `won` boxes, from bounds on the position that it leaves.
Bounds BoundsOfMove(Rules rules, int won, Bounds after) {
  const auto [lower, upper] =
      std::minmax({MarginOfMove(rules, won, after.lower), MarginOfMove(rules, won, after.upper)});
  return {lower, upper};
}

}  // namespace

Solver::Solver(const Resources& resources, Worker& worker)
    : resources_(resources), worker_(worker), files_(resources.files) {}

Solver::~Solver() = default;

bool Solver::EndgameFits(int undrawn_edges) const {
  return undrawn_edges <= Endgame::kMaxEdges &&
         Endgame::BytesFor(undrawn_edges) <= resources_.scratch_bytes;
}

bool Solver::CanSolve(const Position& position) const {
  return Read(position) || EndgameFits(position.UndrawnCount()) ||
         (resources_.transpositions != nullptr && Search::Takes(position));
}

void Solver::Expect(const Position& position) {
  if (resources_.transpositions != nullptr && !has_table()) search().Expect(position);
}

std::optional<int> Solver::Read(const Position& position) const {
  if (resources_.table != nullptr) return resources_.table->Margin(position.drawn.mask());
  if (endgame_ && endgame_->Covers(position)) return endgame_->Margin(position.drawn);
  return files_.Margin(position);
}

std::optional<int> Solver::LookUp(const Position& position) {
  if (const std::optional<int> margin = Read(position)) return margin;
  ConsiderEndgame(position);
  return Read(position);
}

void Solver::ConsiderEndgame(const Position& position) {
  const int undrawn = position.UndrawnCount();
  const bool fits = EndgameFits(undrawn);
  if (resources_.transpositions != nullptr) {
    if (!fits || !EndgameBeatsSearch(position.rules, undrawn)) return;
  }
  if (!fits) throw std::logic_error("the solver has the resources for no method");
  endgame_.reset();  // Two might not fit.
  endgame_ = std::make_unique<Endgame>(position, worker_);
}

Position Solver::Follow(const Position& position, Edge move) {
  const Position after = position.After(move);
  if (!has_table() && files_.Holds(position) && !Read(after) &&
      EndgameFits(position.UndrawnCount())) {
    ConsiderEndgame(position);
  }
  return after;
}

Search& Solver::search() {
  if (!search_)
    search_ = std::make_unique<Search>(*resources_.transpositions, worker_,
                                       SearchAids{resources_.network, resources_.proofs});
  return *search_;
}

uint64_t Solver::nodes() const { return search_ ? search_->nodes() : 0; }

int Solver::Margin(const Position& position) {
  const std::optional<int> margin = LookUp(position);
  return margin ? *margin : search().Margin(position);
}

Bounds Solver::Decide(const Position& position, int target) {
  const std::optional<int> margin = LookUp(position);
  return margin ? Bounds{*margin, *margin} : search().Decide(position, target);
}

Bounds Solver::Known(const Position& position) {
  if (const std::optional<int> margin = Read(position)) return {*margin, *margin};
  if (resources_.transpositions != nullptr) return search().Known(position);
  return {-position.OpenBoxes(), position.OpenBoxes()};
}

Bounds Solver::Remembered(const Position& position) {
  const Bounds known = Known(position);
  const std::vector<Bounds> moves =
      recent_analyses() != nullptr ? recent_analyses()->Find(position) : std::vector<Bounds>();
  return moves.empty() ? known : known.With(Bounds::OfBest(moves));
}

int Solver::MarginOf(const Position& position, Edge move) {
  return MarginOfMove(position.rules, position.BoxesWonBy(move), Margin(Follow(position, move)));
}

// After the move the same player must reach a goal, or the opponent must miss one.
Bounds Solver::Decide(const Position& position, Edge move, int target) {
  const int won = position.BoxesWonBy(move);
  const int goal = KeepsTurn(position.rules, won) ? target - won : won - target + 1;
  return BoundsOfMove(position.rules, won, Decide(Follow(position, move), goal));
}

Bounds Solver::Known(const Position& position, Edge move) {
  return BoundsOfMove(position.rules, position.BoxesWonBy(move), Known(position.After(move)));
}

Edge Solver::MoveReaching(const Position& position, int target) {
  // A file may hold the position and only some of its moves.
  const bool searches = !LookUp(position) || (!has_table() && files_.Holds(position));
  for (const EdgeSet& moves : MovesByPreference(position)) {
    // The search that proved `target` left its move in the transpositions. Finding that one saves
    // refuting the moves before it.
    for (const Edge move : searches ? moves : EdgeSet()) {
      if (Known(position, move).lower >= target) return move;
    }
    for (const Edge move : moves) {
      if (Reaches(position, move, target)) return move;
    }
  }
  throw std::logic_error("no move reaches the position's own margin");
}

std::optional<Edge> Solver::KnownMoveReaching(const Position& position, int target) {
  for (const EdgeSet& moves : MovesByPreference(position)) {
    for (const Edge move : moves) {
      if (Known(position, move).lower >= target) return move;
    }
  }
  return std::nullopt;
}

std::vector<Edge> Solver::BestLine(Position position, Edge first, int margin, size_t most,
                                   bool may_search) {
  std::vector<Edge> line;
  for (std::optional move = first; move;
       move = may_search ? MoveReaching(position, margin) : KnownMoveReaching(position, margin)) {
    line.push_back(*move);
    const int won = position.BoxesWonBy(*move);
    margin = KeepsTurn(position.rules, won) ? margin - won : won - margin;
    position = position.After(*move);
    if (position.UndrawnCount() == 0 || line.size() == most) break;
  }
  return line;
}

bool Solver::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  if (resources_.transpositions != nullptr) return search().TryWithin(nodes, work);
  work();
  return true;
}

std::optional<Bounds> Solver::TrySettle(const Position& position, int lead, uint64_t nodes) {
  if (const std::optional<int> margin = Read(position)) return Bounds{*margin, *margin};
  if (resources_.transpositions == nullptr || !Search::Takes(position)) return std::nullopt;
  Bounds bounds = {};
  const bool settled = search().TryWithin(nodes, [&] {
    bounds = search().Decide(position, 1 - lead);
    if (!bounds.Decides(-lead)) bounds = bounds.With(search().Decide(position, -lead));
  });
  return settled ? std::optional(bounds) : std::nullopt;
}

// A refusal makes older searches give memory back, which takes them a moment.
bool Solver::TryHold(size_t bytes) const {
  constexpr int kMostRefusals = 4;
  if (bytes > resources_.tree_bytes) return false;
  MemoryAccount* const account = resources_.tree_account;
  for (int refusals = 1; account != nullptr && !account->TryResize(bytes); ++refusals) {
    if (refusals > kMostRefusals) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    worker_.Checkpoint();
  }
  return true;
}

}  // namespace pegbox::boxes

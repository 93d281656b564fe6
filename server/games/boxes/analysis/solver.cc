#include "server/games/boxes/analysis/solver.h"

#include <array>
#include <stdexcept>

#include "server/games/boxes/search/search.h"
#include "server/games/boxes/table/endgame.h"

namespace pegbox::boxes {
namespace {

// The captures, the edges that offer no box, and the rest: a person finds them sensible in that
// order.
std::array<EdgeSet, 3> MovesByPreference(const Position& position) {
  std::array<EdgeSet, 5> sides_by_drawn;  // Of the boxes with so many sides drawn.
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

// Whether a move is known to reach `target`, by asking `reaches` about the position that it leaves:
// there the same player must reach a goal, or the opponent must miss one.
template <typename Reaches>
bool MoveReaches(const Position& position, Edge move, int target, Reaches reaches) {
  const int won = position.BoxesWonBy(move);
  const Position after = position.After(move);
  const bool keeps_turn = KeepsTurn(position.rules, won);
  const std::optional<bool> reached = reaches(after, keeps_turn ? target - won : won - target + 1);
  return reached == keeps_turn;
}

}  // namespace

Solver::Solver(const Resources& resources, Worker& worker)
    : resources_(resources), worker_(worker) {}

Solver::~Solver() = default;

std::optional<int> Solver::LookUp(const Position& position) {
  if (resources_.table != nullptr) return resources_.table->Margin(position.drawn.mask());

  if (!endgame_ || !endgame_->Covers(position)) {
    const int undrawn = position.UndrawnCount();
    const bool fits =
        undrawn <= Endgame::kMaxEdges && Endgame::BytesFor(undrawn) <= resources_.scratch_bytes;
    const bool can_search = resources_.transpositions != nullptr;
    if (can_search && !(fits && EndgameBeatsSearch(position.rules, undrawn))) return std::nullopt;
    if (!fits) throw std::logic_error("the solver has the resources for no method");
    endgame_.reset();  // Two might not fit.
    endgame_ = std::make_unique<Endgame>(position, worker_);
  }
  return endgame_->Margin(position.drawn);
}

Search& Solver::search() {
  if (!search_) search_ = std::make_unique<Search>(*resources_.transpositions, worker_);
  return *search_;
}

int Solver::Margin(const Position& position) {
  const std::optional<int> margin = LookUp(position);
  return margin ? *margin : search().Margin(position);
}

bool Solver::Reaches(const Position& position, int target) {
  const std::optional<int> margin = LookUp(position);
  return margin ? *margin >= target : search().Reaches(position, target);
}

int Solver::MarginOf(const Position& position, Edge move) {
  return MarginOfMove(position.rules, position.BoxesWonBy(move), Margin(position.After(move)));
}

bool Solver::Reaches(const Position& position, Edge move, int target) {
  return MoveReaches(position, move, target,
                     [&](const Position& after, int goal) { return Reaches(after, goal); });
}

Edge Solver::MoveReaching(const Position& position, int target) {
  const bool searches = !LookUp(position);
  const auto peek = [&](const Position& after, int goal) { return search().Peek(after, goal); };
  for (const EdgeSet& moves : MovesByPreference(position)) {
    // The search that proved `target` left its move in the transpositions. Finding that one saves
    // refuting the moves before it.
    for (const Edge move : searches ? moves : EdgeSet()) {
      if (MoveReaches(position, move, target, peek)) return move;
    }
    for (const Edge move : moves) {
      if (Reaches(position, move, target)) return move;
    }
  }
  throw std::logic_error("no move reaches the position's own margin");
}

bool Solver::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  if (resources_.transpositions != nullptr) return search().TryWithin(nodes, work);
  work();
  return true;
}

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/anytime_search.h"

namespace pegbox::boxes {
namespace {

// In the solver's nodes: some milliseconds. Each round doubles them, and goes on from the last.
constexpr uint64_t kFirstEffort = 1 << 14;
// The tree puts its own first node to the solver once that is likely to pay. Until then the
// appraisal gets one part in this many, in case the position is easier than it looks.
constexpr uint64_t kShareBesideTree = 8;
// The outer bounds get one part in this many.
constexpr uint64_t kOuterShare = 4;

}  // namespace

Deliberation::Deliberation(const Game& game, Edge guess, uint64_t seed, Solver& solver)
    : game_(game), guess_(guess), seed_(seed), solver_(solver), appraisal_(game, guess, solver) {}

TreeSearch* Deliberation::tree() {
  if (!tree_ && solver_.network() != nullptr) {
    tree_.emplace(game_.position(), game_.LeadOfMover(), seed_, solver_);
  }
  return tree_ ? &*tree_ : nullptr;
}

void Deliberation::Think(const std::function<void()>& work) {
  for (bool done = false; !done;) {
    try {
      work();
      done = true;
    } catch (const MemoryRecalled&) {
      if (tree_) tree_->Freeze();
    } catch (const OutOfTime&) {  // What is known so far stands.
      done = true;
    }
  }
  if (solver_.CanSolve(game_.position())) appraisal_.CatchUp();
  if (!appraisal_.margin().IsExact()) tree();
}

void Deliberation::SolveOrEstimate(bool for_everything, const Aside& also) {
  const bool can_solve = solver_.CanSolve(game_.position());
  if (can_solve && appraisal_.TrySolve(kFirstEffort / kShareBesideTree)) return;
  if (for_everything && tree() != nullptr) tree_->JudgeMoves();
  for (uint64_t effort = kFirstEffort;; effort *= 2) {
    const bool grows = tree() != nullptr && tree_->Grow(effort / TreeSearch::kSolverNodesPerVisit);
    if (also) also(effort);
    if (!can_solve) {
      if (grows) continue;
      return;
    }
    if (appraisal_.TrySolve(grows ? effort / kShareBesideTree : effort)) return;
    if (for_everything) appraisal_.TightenOuterBounds(effort / kOuterShare);
  }
}

void Deliberation::ThinkOfMove(const Aside& also) {
  Think([&] { SolveOrEstimate(false, also); });
}

void Deliberation::ThinkOfEverything(uint64_t nodes_for_moves) {
  Think([&] {
    SolveOrEstimate(true);
    if (!appraisal_.margin().IsExact()) return;
    const auto solve_moves = [&] { appraisal_.SolveMoves(); };
    if (solver_.TryWithin(std::min(nodes_for_moves, kFirstEffort), solve_moves)) return;
    if (tree() != nullptr) tree_->JudgeMoves();
    if (nodes_for_moves > kFirstEffort) solver_.TryWithin(nodes_for_moves, solve_moves);
  });
}

std::optional<Estimate> Deliberation::estimate() const {
  return tree_ ? std::optional(tree_->estimate()) : std::nullopt;
}

std::optional<Estimate> Deliberation::EstimateOf(Edge move) const {
  return tree_ ? tree_->EstimateOf(move) : std::nullopt;
}

bool Deliberation::HasProvenMove() const {
  const Bounds margin = appraisal_.margin();
  return margin.IsExact() || game_.LeadOfMover() + margin.lower >= 0;
}

Edge Deliberation::move() const {
  if (HasProvenMove()) return appraisal_.move();
  // A move that only bounds the loss may well be worse than a guess.
  if (!tree_) return guess_;
  // The tree has not seen what earlier calls proved.
  EdgeSet losing;
  size_t index = 0;
  for (const Edge edge : game_.position().Undrawn()) {
    if (game_.LeadOfMover() + appraisal_.move_margins()[index++].upper < 0) losing.Add(edge);
  }
  return tree_->move(losing);
}

}  // namespace pegbox::boxes

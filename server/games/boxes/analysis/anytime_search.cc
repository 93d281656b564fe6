#include "server/games/boxes/analysis/anytime_search.h"

namespace pegbox::boxes {
namespace {

// The first round's budget in solver nodes: some milliseconds. Each round doubles the budget, and
// reuses the earlier rounds' work.
constexpr uint64_t kFirstNodeBudget = 1 << 14;
// While the tree grows, the exact search of the root gets the round's budget divided by this, in
// case the position is easier than it looks. The tree itself tries to prove its root once that is
// likely to pay.
constexpr uint64_t kShareBesideTree = 8;
// TightenOuterBounds() gets the round's budget divided by this.
constexpr uint64_t kOuterShare = 4;

}  // namespace

AnytimeSearch::AnytimeSearch(const Game& game, Edge guess, uint64_t seed, Solver& solver)
    : game_(game), guess_(guess), seed_(seed), solver_(solver), root_bounds_(game, guess, solver) {}

TreeSearch* AnytimeSearch::tree() {
  if (!tree_ && solver_.network() != nullptr) {
    tree_.emplace(game_.position(), game_.LeadOfMover(), seed_, solver_);
  }
  return tree_ ? &*tree_ : nullptr;
}

void AnytimeSearch::RetryAfterRecall(const std::function<void()>& work) {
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
  if (solver_.CanSolve(game_.position())) root_bounds_.CatchUp();
  if (!root_bounds_.margin().IsExact()) tree();
}

void AnytimeSearch::SolveOrEstimate(bool all_moves, const AfterRound& after_round) {
  const bool can_solve = solver_.CanSolve(game_.position());
  if (can_solve && root_bounds_.TrySolve(kFirstNodeBudget / kShareBesideTree)) return;
  if (all_moves && tree() != nullptr) tree_->EstimateAllMoves();
  for (uint64_t node_budget = kFirstNodeBudget;; node_budget *= 2) {
    const bool grows =
        tree() != nullptr && tree_->Grow(node_budget / TreeSearch::kSolverNodesPerVisit);
    if (after_round) after_round(node_budget);
    if (!can_solve) {
      if (grows) continue;
      return;
    }
    if (root_bounds_.TrySolve(grows ? node_budget / kShareBesideTree : node_budget)) return;
    if (all_moves) root_bounds_.TightenOuterBounds(node_budget / kOuterShare);
  }
}

void AnytimeSearch::SearchBestMove(const AfterRound& after_round) {
  RetryAfterRecall([&] { SolveOrEstimate(false, after_round); });
}

void AnytimeSearch::SearchAllMoves(uint64_t nodes_for_moves) {
  RetryAfterRecall([&] {
    SolveOrEstimate(true);
    if (!root_bounds_.margin().IsExact()) return;
    const auto solve_moves = [&] { root_bounds_.SolveMoves(); };
    if (solver_.TryWithin(std::min(nodes_for_moves, kFirstNodeBudget), solve_moves)) return;
    if (tree() != nullptr) tree_->EstimateAllMoves();
    if (nodes_for_moves > kFirstNodeBudget) solver_.TryWithin(nodes_for_moves, solve_moves);
  });
}

std::optional<Estimate> AnytimeSearch::estimate() const {
  return tree_ ? std::optional(tree_->estimate()) : std::nullopt;
}

std::optional<Estimate> AnytimeSearch::EstimateOf(Edge move) const {
  return tree_ ? tree_->EstimateOf(move) : std::nullopt;
}

bool AnytimeSearch::HasProvenMove() const {
  const Bounds margin = root_bounds_.margin();
  return margin.IsExact() || game_.LeadOfMover() + margin.lower >= 0;
}

Edge AnytimeSearch::move() const {
  if (HasProvenMove()) return root_bounds_.move();
  // A move that only bounds the loss may well be worse than a guess.
  if (!tree_) return guess_;
  // The tree has not seen what earlier calls proved.
  EdgeSet losing;
  size_t index = 0;
  for (const Edge edge : game_.position().Undrawn()) {
    if (game_.LeadOfMover() + root_bounds_.move_margins()[index++].upper < 0) losing.Add(edge);
  }
  return tree_->move(losing);
}

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/anytime_search.h"
#include <algorithm>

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

AnytimeSearch::AnytimeSearch(const Game& game, Edge guess, std::optional<uint64_t> seed,
                             Solver& solver)
    : game_(game), guess_(guess), seed_(seed), solver_(solver), root_bounds_(game, guess, solver) {}

TreeSearch* AnytimeSearch::tree() {
  if (!tree_ && ranking_.empty() && solver_.network() != nullptr) {
    const TreeSearch::Options options = {.root_noise = seed_ ? TreeSearch::kTieBreak : 0,
                                         .seed = seed_.value_or(0)};
    tree_.emplace(game_.position(), game_.LeadOfMover(), options, solver_);
  }
  return tree_ ? &*tree_ : nullptr;
}

void AnytimeSearch::ConsultTree() {
  if (!tree_) return;
  tree_->ApplyBounds(root_bounds_.margin());
  ranking_ = tree_->Ranking();
  chance_ = tree_->estimate().chance;
  visits_ = tree_->visits();
}

void AnytimeSearch::PutTreeAway() {
  if (!tree_) return;
  ConsultTree();
  std::move(*tree_).Keep();
  tree_.reset();
}

void AnytimeSearch::RetryAfterRecall(const std::function<void()>& work) {
  for (bool done = false; !done;) {
    try {
      work();
      done = true;
    } catch (const MemoryRecalled&) {
      PutTreeAway();
    } catch (const OutOfTime&) {  // What is known so far stands.
      done = true;
    }
  }
  if (solver_.CanSolve(game_.position())) root_bounds_.CatchUp();
  if (!root_bounds_.margin().IsExact()) tree();
  PutTreeAway();
}

void AnytimeSearch::SolveOrEstimate(bool all_moves, const AfterRound& after_round) {
  const bool can_solve = solver_.CanSolve(game_.position());
  if (can_solve && root_bounds_.TrySolve(kFirstNodeBudget / kShareBesideTree)) return;
  if (all_moves && tree() != nullptr) tree_->EstimateAllMoves();
  for (uint64_t node_budget = kFirstNodeBudget;; node_budget *= 2) {
    const bool grows =
        tree() != nullptr && tree_->Grow(node_budget / TreeSearch::kSolverNodesPerVisit);
    ConsultTree();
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

Bounds AnytimeSearch::BoundsOf(Edge move) const {
  return root_bounds_.move_margins()[game_.position().Undrawn().CountBelow(move)];
}

std::optional<Estimate> AnytimeSearch::estimate() const {
  if (ranking_.empty()) return std::nullopt;
  const Estimate best = EstimateOfBest();
  return Estimate{std::max(chance_, best.chance), best.margin};
}

Estimate AnytimeSearch::EstimateOfBest() const {
  const Edge best = move();
  const auto found = std::ranges::find(ranking_, best, &EstimatedMove::move);
  return (found == ranking_.end() ? ranking_.front() : *found)
      .estimate.Within({root_bounds_.margin().lower, BoundsOf(best).upper}, game_.LeadOfMover());
}

// A move that the search has hardly tried may well look better than the best, and is not believed.
std::optional<Estimate> AnytimeSearch::EstimateOf(Edge move) const {
  if (!ranking_.empty() && move == this->move()) return EstimateOfBest();
  const auto found = std::ranges::find(ranking_, move, &EstimatedMove::move);
  if (found == ranking_.end()) return std::nullopt;
  const Estimate most = EstimateOfBest();
  return Estimate{std::min(found->estimate.chance, most.chance),
                  std::min(found->estimate.margin, most.margin)};
}

bool AnytimeSearch::HasProvenMove() const {
  const Bounds margin = root_bounds_.margin();
  return margin.IsExact() || game_.LeadOfMover() + margin.lower >= 0;
}

Edge AnytimeSearch::move() const {
  if (HasProvenMove()) return root_bounds_.move();
  // A move that only bounds the loss may well be worse than a guess.
  if (ranking_.empty()) return guess_;
  // The tree has not seen all that is proven.
  const auto may_be_best = [&](int least) {
    return std::ranges::find_if(ranking_, [&](const EstimatedMove& ranked) {
      return BoundsOf(ranked.move).upper >= least;
    });
  };
  for (const int least : {-game_.LeadOfMover(), root_bounds_.margin().lower}) {
    if (const auto found = may_be_best(least); found != ranking_.end()) return found->move;
  }
  return root_bounds_.move();
}

}  // namespace pegbox::boxes

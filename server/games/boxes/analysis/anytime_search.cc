#include "server/games/boxes/analysis/anytime_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/search/reduced_graph.h"

namespace pegbox::boxes {
namespace {

// A first look takes a millisecond, and settles most positions.
constexpr uint64_t kFirstLookNodes = 1 << 11;
// A round's budget in solver nodes doubles from some milliseconds to a fifth of a second.
constexpr uint64_t kFirstRoundNodes = 1 << 16;
constexpr uint64_t kLastRoundNodes = 1 << 19;
// Neither the tree nor the proof of the root gets less of a round than this.
constexpr double kLeastShare = 1.0 / 32;
// The tree keeps its whole share until it has these visits, however much work was done before.
constexpr uint32_t kVisitsForAnEstimate = 4096;
// The tree's visits, and TightenOuterBounds(), get the tree's share divided by these. Most of that
// share goes to the tree's own proofs.
constexpr uint64_t kShareOfVisits = 4;
constexpr uint64_t kShareOfOuterBounds = 16;

// An analysis turns to the proof after this part of its likely cost. A bot, which loses by a weak
// move what it cannot gain by half a proof, waits for the whole.
constexpr float kPatienceOfAnalysis = 0.125F;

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
  simulations_ = tree_->simulations();
}

void AnytimeSearch::TakeStock() {
  if (solver_.CanSolve(game_.position())) root_bounds_.CatchUp();
  if (!root_bounds_.margin().IsExact()) tree();
  ConsultTree();
  if (tree_ && is_analysis_) line_ = tree_->Line(move(), kLongestLine);
}

void AnytimeSearch::PutTreeAway() {
  TakeStock();
  if (!tree_) return;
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
  PutTreeAway();
}

// The work of earlier calls counts, so that many short calls do what one long call would.
double AnytimeSearch::ShareOfTree() {
  const Position& position = game_.position();
  const uint64_t work =
      solver_.nodes() - first_node_ + simulations_ * TreeSearch::kSolverNodesPerVisit;
  RecentAnalyses* const recent = solver_.recent_analyses();
  const uint64_t fresh = work - std::exchange(work_counted_, work);
  const uint64_t total = std::max(work, recent != nullptr ? recent->AddWork(position, fresh) : 0);
  if (tree_ && visits_ < kVisitsForAnEstimate) return 1;
  const double patience = CostOfProof(position.rules, ReducedGraph(position).links) *
                          (is_analysis_ ? kPatienceOfAnalysis : 1);
  return std::clamp(std::pow(patience / static_cast<double>(total + 1), 2), kLeastShare, 1.0);
}

void AnytimeSearch::SolveOrEstimate(const AfterRound& after_round) {
  const bool can_solve = solver_.CanSolve(game_.position());
  if (can_solve && root_bounds_.TrySolve(kFirstLookNodes)) return;
  if (tree() != nullptr && is_analysis_) tree_->EstimateAllMoves();
  ConsultTree();
  for (uint64_t round = kFirstRoundNodes;; round = std::min(2 * round, kLastRoundNodes)) {
    const auto part = [&](double share) {
      return static_cast<uint64_t>(share * static_cast<double>(round));
    };
    const double share = can_solve ? ShareOfTree() : 1;
    const uint64_t of_visits = part(share) / kShareOfVisits;
    const bool grows =
        tree_ && tree_->Grow(of_visits / TreeSearch::kSolverNodesPerVisit, part(share));
    ConsultTree();
    after_round(of_visits);
    if (!can_solve) {
      if (grows) continue;
      return;
    }
    if (root_bounds_.TrySolve(grows ? part(std::max(1 - share, kLeastShare)) : round)) return;
    if (is_analysis_) root_bounds_.TightenOuterBounds(part(share) / kShareOfOuterBounds);
  }
}

void AnytimeSearch::SearchBestMove(const AfterRound& after_round) {
  RetryAfterRecall([&] { SolveOrEstimate(after_round); });
}

void AnytimeSearch::SearchAllMoves(bool solves_moves, const std::function<void()>& on_progress) {
  constexpr uint64_t kBriefLook = 1 << 14;
  is_analysis_ = true;
  const auto report = [&] {
    if (!on_progress) return;
    TakeStock();
    on_progress();
  };
  RetryAfterRecall([&] {
    report();
    SolveOrEstimate([&](uint64_t /*nodes*/) { report(); });
    if (!root_bounds_.margin().IsExact()) return;
    if (solver_.TryWithin(kBriefLook, [&] { root_bounds_.SolveMoves(report); })) return;
    if (tree() != nullptr) tree_->EstimateAllMoves();
    if (!solves_moves) return;
    report();
    root_bounds_.SolveMoves(report);
  });
}

std::vector<Edge> AnytimeSearch::Line() const {
  const Bounds margin = root_bounds_.margin();
  if (!margin.IsExact())
    return !line_.empty() && line_.front() == move() ? line_ : std::vector{move()};
  return solver_.BestLine(game_.position(), move(), margin.lower, kLongestLine,
                          /*may_search=*/false);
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
  if (ranking_.empty()) return is_analysis_ ? root_bounds_.move() : guess_;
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

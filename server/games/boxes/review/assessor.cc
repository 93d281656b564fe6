#include "server/games/boxes/review/assessor.h"
#include "server/games/boxes/search/reduced_graph.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

// The least fall in a player's chance that marks a likely mistake.
constexpr float kLikelyMistake = 0.2F;

// Near the solver's reach estimates swing further, so there it takes a larger fall.
float LeastFallToMark(const Position& position) {
  const auto links = static_cast<float>(ReducedGraph(position).links);
  return kLikelyMistake * (1 + std::clamp((44 - links) / 8, 0.0F, 1.5F));
}

float ChanceOf(Player player, EstimatedResult result) {
  return player == Player::kFirst ? result.first_win_chance : 1 - result.first_win_chance;
}

}  // namespace

Assessor::Assessor(std::span<const Game> games, std::span<ReviewedMove> moves, Solver& solver)
    : games_(games), moves_(moves), solver_(solver) {}

Assessor::Opinion Assessor::OpinionOf(size_t index, TreeSearch& tree) const {
  if (index == moves_.size()) return {tree.estimate()};
  const Estimate played = tree.EstimateMove(moves_[index].move);
  const std::vector<EstimatedMove> ranking = tree.Ranking();
  // Moves that lead to one node, such as mirror images, have the very same estimate.
  const auto other = std::ranges::find_if(ranking, [&](const EstimatedMove& ranked) {
    return ranked.move != moves_[index].move && ranked.estimate != played;
  });
  const Estimate best = ranking.front().estimate;
  if (other == ranking.end()) return {best};
  return {best, *other, played.chance >= other->estimate.chance};
}

void Assessor::AskNetwork(size_t index) {
  if (games_[index].IsOver()) return;
  TreeSearch tree(games_[index].position(), games_[index].LeadOfMover(), {.with_proofs = false},
                  solver_);
  opinions_.push_back(OpinionOf(index, tree));
}

bool Assessor::Search(std::span<const Outlook> outlooks, uint64_t solver_nodes) {
  if (!may_search_) return false;
  if (!tree_)
    tree_.emplace(games_[0].position(), games_[0].LeadOfMover(), TreeSearch::Options{}, solver_);
  const auto open =
      std::ranges::count_if(outlooks, [](Outlook outlook) { return !outlook.winner(); });
  const uint64_t visits =
      1 + solver_nodes / TreeSearch::kSolverNodesPerVisit / std::max<ptrdiff_t>(1, open);
  bool grows = false;
  for (size_t i = std::min(outlooks.size(), opinions_.size()); i-- > 0;) {
    // A proven winner matters to the tree only where it meets the games that are still open.
    if (outlooks[i].winner() && (i == 0 || outlooks[i - 1].winner())) continue;
    if (!tree_->MakeRoom()) return false;
    tree_->SetRoot(games_[i].position(), games_[i].LeadOfMover());
    tree_->ApplyBounds(outlooks[i].MarginIn(games_[i]));
    grows = tree_->Grow(visits) || grows;
    opinions_[i] = OpinionOf(i, *tree_);
  }
  return grows;
}

void Assessor::PutTreeAway() {
  if (tree_) std::move(*tree_).Keep();
  tree_.reset();
  may_search_ = false;
}

// A game is worth the better of two moves: the one that seems best, and the one that was played,
// whose worth is that of the next game. So along the game, a player's chance falls only at their
// own moves.
Estimate Assessor::Assess(size_t index, Estimate next, std::span<const Outlook> outlooks) {
  const Game& game = games_[index];
  ReviewedMove& reviewed = moves_[index];
  const auto& [best, alternative, liked_played_move] = opinions_[index];
  const int won = game.position().BoxesWonBy(reviewed.move);
  const Estimate played = next.Before(won, KeepsTurn(game.rules(), won));
  reviewed.assessment = {0};
  if (!alternative) return played;
  // Where the tree liked the move, only later and clear news of it outweighs that.
  const bool is_best =
      played.chance + (liked_played_move ? kLikelyMistake : 0) >= alternative->estimate.chance;
  const Estimate estimate = is_best ? played : alternative->estimate;

  const auto chance_of = [&](Estimate any, Outlook outlook) {
    return ChanceOf(game.to_move(), EstimatedResult::Of(game, outlook, any).value());
  };
  const float lost = chance_of(estimate, outlooks[index]) - chance_of(played, outlooks[index + 1]);
  reviewed.assessment = {std::max(0.0F, lost)};
  if (lost < LeastFallToMark(game.position())) return estimate;
  const int secured = outlooks[index].MarginIn(game).lower;
  const std::optional<Edge> proven = secured + game.LeadOfMover() >= 0
                                         ? solver_.KnownMoveReaching(game.position(), secured)
                                         : std::nullopt;
  reviewed.assessment = proven == reviewed.move
                            ? Assessment{0}
                            : Assessment{lost, proven.value_or(alternative->move)};
  return estimate;
}

void Assessor::Report(std::span<const Outlook> outlooks) {
  std::optional<Estimate> next;
  for (size_t i = std::min(outlooks.size(), opinions_.size()); i-- > 0;) {
    const Estimate estimate = next ? Assess(i, *next, outlooks) : opinions_[i].best;
    next = estimate.Within(outlooks[i].MarginIn(games_[i]), games_[i].LeadOfMover());
    if (i > 0) moves_[i - 1].estimate = EstimatedResult::Of(games_[i], outlooks[i], next);
  }
}

std::optional<DecidingMove> FindDecidingMove(std::span<const Outlook> outlooks,
                                             std::span<const ReviewedMove> moves) {
  size_t end = moves.size();
  const std::optional<Winner> winner = outlooks.back().winner();
  for (; end > 0 && winner && outlooks[end - 1].winner(); --end) {
    if (outlooks[end - 1].winner() != winner) return DecidingMove{end - 1, true};
  }

  // A move cannot have decided the game in favour of its own player. Of the others, each is the
  // last change if it was one and no later move was.
  const std::optional<EstimatedResult> last = end > 0 ? moves[end - 1].estimate : std::nullopt;
  std::optional<DecidingMove> likeliest;
  float highest = 0;
  float none_later = 1;
  for (size_t i = last ? end : 0; i-- > 0;) {
    const std::optional<Assessment>& assessment = moves[i].assessment;
    if (!assessment || ChanceOf(moves[i].player, *last) > 0.5F) continue;
    if (assessment->suggested_move && assessment->chance_lost * none_later > highest) {
      highest = assessment->chance_lost * none_later;
      likeliest = {i, false};
    }
    none_later *= 1 - assessment->chance_lost;
  }
  return likeliest;
}

}  // namespace pegbox::boxes

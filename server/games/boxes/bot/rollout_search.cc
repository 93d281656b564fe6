#include "server/games/boxes/bot/rollout_search.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

namespace pegbox::boxes {
namespace {

constexpr uint64_t kGamesPerCheckpoint = 32;
// UCB1's exploration constant.
constexpr float kExploration = 0.6F;
// The reward for one box of lead, where a win is worth 1.
constexpr float kWorthOfBox = 0.02F;

// One playout. It tracks the captures and the safe edges incrementally, for the greedy policy.
class Rollout {
 public:
  explicit Rollout(const Game& game)
      : grid_(game.grid()), undrawn_(grid_.edges()), safe_(undrawn_) {
    for (const Edge edge : game.position().drawn) Draw(edge);
    lead_ = game.LeadOfMover();
    sign_ = 1;
  }

  void Draw(Edge edge) {
    for (EdgeSet* const set : {&undrawn_, &safe_, &captures_}) set->Remove(edge);
    for (const Box box : grid_.BoxesOf(edge)) {
      if (box == Box::kOutside) continue;
      const int sides = ++sides_[Index(box)];
      lead_ += sides == 4 ? sign_ : 0;
      if (sides != 2 && sides != 3) continue;
      for (const Edge side : grid_.SidesOf(box)) {
        safe_.Remove(side);
        if (sides == 3 && undrawn_.Contains(side)) captures_.Add(side);
      }
    }
    sign_ = -sign_;
  }

  // Plays to the end, and returns the root player's final lead.
  int Finish(std::minstd_rand& random) {
    while (!undrawn_.empty()) {
      if (!captures_.empty()) {
        Draw(AnyOf(captures_, random));
      } else if (!safe_.empty()) {
        Draw(AnyOf(safe_, random));
      } else {
        Draw(sign_ > 0 ? CheapestOpening() : AnyOf(undrawn_, random));
      }
    }
    return lead_;
  }

 private:
  static Edge AnyOf(const EdgeSet& edges, std::minstd_rand& random) {
    auto edge = edges.begin();
    for (auto skipped = random() % edges.size(); skipped > 0; --skipped) ++edge;
    return *edge;
  }

  // Best of all is a chain that the players share evenly, after which the opponent must open one.
  Edge CheapestOpening() const {
    std::pair<int, Edge> best = {INT_MIN, {}};
    for (EdgeSet untried = undrawn_; !untried.empty();) {
      const Edge opening = *untried.begin();
      Rollout after = *this;
      after.Draw(opening);
      while (!after.captures_.empty()) after.Draw(*after.captures_.begin());
      best = std::max(best, {after.lead_ - after.sign_, opening});
      untried = untried.Without(undrawn_.Without(after.undrawn_));
    }
    return best.second;
  }

  Grid grid_;
  EdgeSet undrawn_;
  EdgeSet safe_;
  EdgeSet captures_;
  std::array<uint8_t, kMaxBoxes> sides_{};
  int lead_ = 0;
  int sign_ = 1;  // 1 on the root player's turn, and -1 on the opponent's.
};

}  // namespace

RolloutSearch::RolloutSearch(const Game& game, uint64_t seed)
    : game_(game), random_(static_cast<uint32_t>(seed)) {
  for (const Edge move : game.position().Undrawn()) candidates_.push_back({move});
}

// Each game goes to the move whose results could be the best, given how few they are (UCB1).
void RolloutSearch::PlayOut(uint64_t games, Solver& solver) {
  const Rollout start(game_);
  for (uint64_t done = 0; done < games; ++done, ++played_) {
    if (done % kGamesPerCheckpoint == 0) solver.Checkpoint();
    const float ucb_scale = kExploration * std::sqrt(std::log(static_cast<float>(played_ + 1)));
    Candidate& candidate =
        played_ < candidates_.size()
            ? candidates_[played_]
            : *std::ranges::max_element(candidates_, {}, [ucb_scale](const Candidate& any) {
                return (any.worth + ucb_scale * std::sqrt(any.games)) / any.games;
              });
    Rollout rollout = start;
    rollout.Draw(candidate.move);
    const auto [chance, lead] = Estimate::Exactly(rollout.Finish(random_), 0);
    candidate.games += 1;
    candidate.worth += chance + kWorthOfBox * lead;
  }
}

std::optional<Edge> RolloutSearch::move() const {
  if (played_ < candidates_.size()) return std::nullopt;
  return std::ranges::max_element(
             candidates_, {}, [](const Candidate& any) { return std::pair(any.games, any.worth); })
      ->move;
}

}  // namespace pegbox::boxes

#include "server/games/boxes/bot/choose_move.h"

#include <cmath>

#include "server/games/boxes/analysis/anytime_search.h"
#include "server/games/boxes/bot/rollout_search.h"
#include "server/games/boxes/bot/rules_of_thumb.h"
#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/move_kind.h"
#include "server/games/boxes/search/reduced_graph.h"

namespace pegbox::boxes {
namespace {

// A RolloutSearch's budget: games for each tree visit allowed, or solver nodes for each game.
constexpr int kGamesPerVisit = 48;
constexpr uint64_t kSolverNodesPerGame = 16;

// The same seed should not repeat the same choices at every turn of a game.
std::mt19937_64 RandomFor(const Position& position, uint64_t seed) {
  return std::mt19937_64(seed * (kMaxEdges + 1) + position.drawn.size());
}

// A uniform random number in [0, 1). The standard library's distributions differ between systems.
double Fraction(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11), -53);
}

// What SkillParameters::looks_ahead_from counts.
int EdgesToGo(const Position& position) {
  return position.rules == Rules::kClassic ? SafeEdgeCount(position) : position.UndrawnCount();
}

// A move by rules of thumb, and the number of tree visits with which to look for a better move.
// Unset for no search.
struct PlannedMove {
  Edge move;
  std::optional<int> visits;
};

// A deliberate mistake, drawn with the skill's probabilities, or nothing.
std::optional<Edge> Slip(const Position& position, const SkillParameters& skill,
                         std::mt19937_64& random) {
  if (skill.plays_at_random > 0 && Fraction(random) < skill.plays_at_random) {
    return AnyUndrawnEdge(position, random);
  }
  Position rest = position;
  const int on_offer = TakeAllBoxes(rest);
  const bool has_safe_edge = SafeEdgeCount(position) > 0;
  if (on_offer == 1 && has_safe_edge && Fraction(random) < skill.overlooks_box) {
    return SomeSafeEdge(position, random);
  }
  const double chance_of_opening = has_safe_edge ? skill.draws_carelessly : skill.opens_blindly;
  if (Fraction(random) >= (on_offer > 0 ? skill.grabs_all : chance_of_opening)) return std::nullopt;
  return on_offer > 0 ? MoveByRulesOfThumb(position, Control::kIgnore, random)
                      : AnyUndrawnEdge(position, random);
}

PlannedMove PlanMove(const Position& position, const SkillParameters& skill,
                     std::mt19937_64& random) {
  if (const std::optional<Edge> slip = Slip(position, skill, random)) return {*slip, std::nullopt};
  const Edge move = MoveByRulesOfThumb(position, Control::kKeep, random);
  if (EdgesToGo(position) + Fraction(random) >= skill.looks_ahead_from) return {move, std::nullopt};
  return {move, static_cast<int>(skill.visits + Fraction(random))};
}

// Whether the next edge is a capture whatever a search might find.
bool IsForced(const Position& position) {
  return position.rules == Rules::kClassic && HasBoxOnOffer(position) &&
         (ReducedGraph(position).offer.fee == 0 ||
          AnswerToOffer(position, true) == AnswerToOffer(position, false));
}

// The move depends only on the request, but the outlook has all that other calls have found.
Choice ChooseWithoutProof(const Game& game, PlannedMove planned, uint64_t seed, bool with_estimate,
                          Solver& solver) {
  const Position& position = game.position();
  std::optional<Estimate> estimate;
  if (planned.visits && IsForced(position))
    planned = {AnswerToOffer(position, false), std::nullopt};
  const int visits = planned.visits.value_or(0);
  bool finished = visits == 0;
  if (solver.network() != nullptr && (with_estimate || planned.visits)) {
    TreeSearch tree(position, game.LeadOfMover(),
                    {.with_proofs = false, .root_noise = TreeSearch::kTieBreak, .seed = seed},
                    solver);
    std::optional<RolloutSearch> rollouts;
    try {
      const bool grew = tree.Grow(visits);
      if (visits > 0 && RolloutSearch::Suits(position.rules, tree.estimate())) {
        rollouts.emplace(game, seed).PlayOut(uint64_t{kGamesPerVisit} * visits, solver);
      }
      finished = grew;
    } catch (const OutOfTime&) {       // What it has seen so far stands.
    } catch (const MemoryRecalled&) {  // Likewise.
    }
    if (planned.visits) planned.move = tree.Ranking().front().move;
    if (rollouts) planned.move = rollouts->move().value_or(planned.move);
    TreeSearch recent(position, game.LeadOfMover(), {}, solver);
    estimate = (recent.visits() > tree.visits() ? recent : tree).estimate();
    std::move(recent).Keep();
  }
  const bool is_last = position.UndrawnCount() == 1;
  const int open = position.OpenBoxes();
  const Outlook outlook =
      Outlook::Of(game, is_last ? Bounds{open, open} : solver.Remembered(position));
  return {planned.move, is_last, outlook, EstimatedResult::Of(game, outlook, estimate),
          !finished && solver.network() != nullptr};
}

Choice ChooseEdge(const Game& game, const SkillParameters& skill, uint64_t seed, bool with_estimate,
                  Solver& solver) {
  std::mt19937_64 random = RandomFor(game.position(), seed);
  const PlannedMove planned = PlanMove(game.position(), skill, random);
  if (!TriesToSolve(game.position(), skill)) {
    return ChooseWithoutProof(game, planned, random(), with_estimate, solver);
  }
  AnytimeSearch search(game, planned.move, random(), solver);
  std::optional<RolloutSearch> rollouts;
  const auto should_roll_out = [&] {
    const std::optional<Estimate> estimate = search.estimate();
    return estimate && RolloutSearch::Suits(game.rules(), *estimate) && !search.HasProvenMove();
  };
  search.SearchBestMove([&](uint64_t nodes) {
    if (!should_roll_out()) return;
    if (!rollouts) rollouts.emplace(game, random());
    rollouts->PlayOut(nodes / kSolverNodesPerGame, solver);
  });
  const std::optional<Edge> rollout_move =
      rollouts && should_roll_out() ? rollouts->move() : std::nullopt;
  const Outlook outlook = Outlook::Of(game, search.root_bounds().margin());
  // A level with no fixed effort should at least make that of the highest level which has one.
  const bool cut_short =
      solver.network() != nullptr && !outlook.winner() && !IsForced(game.position()) &&
      search.visits() < SkillParameters::OfSkill(game.rules(), kMaxSkill - 1).visits;
  return {rollout_move.value_or(search.move()), outlook.proven(), outlook,
          EstimatedResult::Of(game, outlook, search.estimate()), cut_short};
}

}  // namespace

bool TriesToSolve(const Position& position, const SkillParameters& skill) {
  return position.UndrawnCount() <= skill.solves_from;
}

bool MayLookAhead(const Position& position, const SkillParameters& skill) {
  return !TriesToSolve(position, skill) && EdgesToGo(position) < skill.looks_ahead_from;
}

bool MayLookFarAhead(const Position& position, const SkillParameters& skill) {
  constexpr double kMostQuickVisitsTimesEdges = 2500;
  return MayLookAhead(position, skill) &&
         skill.visits * position.UndrawnCount() > kMostQuickVisitsTimesEdges;
}

Edge GuessMove(const Position& position) {
  std::mt19937_64 random = RandomFor(position, 0);
  return MoveByRulesOfThumb(position, Control::kKeep, random);
}

Choice ChooseMove(const Game& game, const SkillParameters& skill, uint64_t seed, Solver& solver) {
  return ChooseEdge(game, skill, seed, true, solver);
}

std::vector<Choice> ChooseTurn(Game game, const SkillParameters& skill, uint64_t seed,
                               Solver& solver) {
  std::vector<Choice> turn;
  for (const Player mover = game.to_move(); !game.IsOver() && game.to_move() == mover;) {
    game.Play(turn.emplace_back(ChooseEdge(game, skill, seed, turn.empty(), solver)).move);
  }
  return turn;
}

}  // namespace pegbox::boxes

#include "server/games/boxes/play/choose_move.h"

#include <array>

#include "server/games/boxes/analysis/appraisal.h"
#include "server/games/boxes/play/rules_of_thumb.h"
#include "server/games/boxes/search/search.h"

namespace pegbox::boxes {
namespace {

struct Level {
  Skill skill;
  int plays_exactly_from;  // Undrawn edges.
};

constexpr std::array<Level, kMaxStrength> kLevels = {{{Skill::kOverlooksBoxes, 0},
                                                      {Skill::kTakesBoxes, 0},
                                                      {Skill::kPlaysSafe, 0},
                                                      {Skill::kKeepsControl, 10},
                                                      {Skill::kKeepsControl, kMaxEdges}}};

// The same seed should not repeat the same choices at every turn of a game.
std::mt19937_64 RandomFor(const Position& position, uint64_t seed) {
  return std::mt19937_64(seed * (kMaxEdges + 1) + position.drawn.size());
}

}  // namespace

int UndrawnEdgesSolved(const Position& position, int strength) {
  const int undrawn = position.UndrawnCount();
  if (undrawn > kLevels[strength - kMinStrength].plays_exactly_from) return 0;
  return Search::Takes(position) ? undrawn : 0;
}

Edge GuessMove(const Position& position) {
  std::mt19937_64 random = RandomFor(position, 0);
  return MoveByRulesOfThumb(position, kLevels.back().skill, random);
}

Choice ChooseMove(const Game& game, int strength, uint64_t seed, Solver& solver) {
  const Position& position = game.position();
  std::mt19937_64 random = RandomFor(position, seed);
  Edge move = MoveByRulesOfThumb(position, kLevels[strength - kMinStrength].skill, random);
  if (UndrawnEdgesSolved(position, strength) == 0) {
    const int open = position.OpenBoxes();
    const bool is_last = position.UndrawnCount() == 1;
    return {move, is_last, Outlook::Of(game, {is_last ? open : -open, open})};
  }

  Appraisal appraisal(game, move, solver);
  try {
    appraisal.Solve();
  } catch (const OutOfTime&) {  // What is proven so far stands.
  }
  appraisal.CatchUp();
  // A move that only bounds the loss may well be worse than the rules of thumb.
  const Scores secured = game.FinalScores(appraisal.margin().lower);
  const bool does_not_lose = secured.Of(game.to_move()) >= secured.Of(Opponent(game.to_move()));
  if (does_not_lose || appraisal.margin().IsExact()) move = appraisal.move();
  return {move, appraisal.margin().IsExact(), Outlook::Of(game, appraisal.margin())};
}

}  // namespace pegbox::boxes

#include "server/games/boxes/play/choose_move.h"

#include <array>

#include "server/games/boxes/play/rules_of_thumb.h"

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
                                                      {Skill::kKeepsControl, kMaxUndrawn}}};

// The same seed should not repeat the same choices at every turn of a game.
std::mt19937_64 RandomFor(const Position& position, uint64_t seed) {
  return std::mt19937_64(seed * (kMaxEdges + 1) + position.drawn.size());
}

}  // namespace

int UndrawnEdgesSolved(const Position& position, int strength) {
  const int undrawn = position.UndrawnCount();
  return undrawn <= kLevels[strength - kMinStrength].plays_exactly_from ? undrawn : 0;
}

Choice ChooseMove(const Position& position, int strength, uint64_t seed, Solver& solver) {
  std::mt19937_64 random = RandomFor(position, seed);
  const Skill skill = kLevels[strength - kMinStrength].skill;
  Choice choice = {MoveByRulesOfThumb(position, skill, random), position.UndrawnCount() == 1};
  if (UndrawnEdgesSolved(position, strength) == 0) return choice;

  try {
    // A move that takes most of the open boxes is worth having even if its margin comes too late.
    if (solver.Reaches(position, 1)) choice.move = solver.MoveReaching(position, 1);
    choice = {solver.MoveReaching(position, solver.Margin(position)), true};
  } catch (const OutOfTime&) {  // The best move so far stands.
  }
  return choice;
}

}  // namespace pegbox::boxes

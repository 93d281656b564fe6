// How well the bot plays. Every skill and every strength is one set of these parameters.
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// Both scales start at 1, and end at the bot's best.
inline constexpr int kMaxSkill = 100;
inline constexpr int kMaxStrength = 5;

struct SkillParameters {
  static SkillParameters OfSkill(Rules rules, int skill);
  // Five presets, each of which beats the one before in nearly every game.
  static SkillParameters OfStrength(Rules rules, int strength);

  // The probabilities of four mistakes that people make, in the order in which they outgrow them.
  // Each applies to every move at which the mistake could happen.

  // Plays a safe edge when a single box is on offer.
  double overlooks_box = 0;
  // Draws any edge while a safe one is left, and so may offer a box.
  double draws_carelessly = 0;
  // With no safe edge left, opens a chain without counting which is the shortest.
  double opens_blindly = 0;
  // Takes every box, with no thought of keeping control.
  double grabs_all = 0;

  // The bot runs a tree search once fewer than this many safe edges are left; under the alternating
  // rule, undrawn edges. A fraction is the probability of starting one edge sooner.
  double looks_ahead_from = 0;
  // That search's number of visits. The search never calls the exact solver.
  double visits = 0;

  // With at most this many edges undrawn, the bot uses its time to prove the best move.
  int solves_from = 0;
  // The probability of drawing any edge at all, whatever is on offer.
  double plays_at_random = 0;
};

}  // namespace pegbox::boxes

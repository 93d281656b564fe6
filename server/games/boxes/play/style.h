// How the bot plays at each skill below the highest.
#pragma once

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

inline constexpr int kMinSkill = 1;
inline constexpr int kMaxSkill = 100;

// The ways in which a player falls short. They are those of people, and go in the order in which
// people outgrow them. The first four are chances, for each move at which they could happen.
struct Style {
  // Does not see a single box that is on offer.
  double overlooks_box;
  // Draws any edge while a safe one is left, and so may offer a box.
  double draws_carelessly;
  // With no safe edge left, opens something without counting which is the shortest.
  double opens_blindly;
  // Takes every box, with no thought of keeping control.
  double grabs_all;
  // Starts to look ahead once fewer than so many safe edges are left; under the alternating rule,
  // undrawn edges. A fraction is the chance of starting one edge sooner.
  double looks_ahead_from;
  // And then makes so many visits of a tree search that proves nothing.
  double visits;
};

// `skill` is from kMinSkill to kMaxSkill - 1.
Style StyleOfSkill(Rules rules, int skill);

}  // namespace pegbox::boxes

#include "server/games/boxes/play/style.h"

#include <array>
#include <cassert>
#include <cmath>

namespace pegbox::boxes {
namespace {

// For the skills 0, 10 and so on to 100. `./run bench skill` plays each against the one before.
using Ladder = std::array<Style, 11>;

constexpr Ladder kClassicLadder = {{{0.30, 0.30, 0.65, 1.0, 0, 0},
                                    {0.06, 0.06, 0.14, 0.9, 0, 0},
                                    {0.01, 0.01, 0.02, 0.4, 0, 0},
                                    {0.00, 0.00, 0.00, 0.0, 1, 0},
                                    {0.00, 0.00, 0.00, 0.0, 4, 2},
                                    {0.00, 0.00, 0.00, 0.0, 8, 5},
                                    {0.00, 0.00, 0.00, 0.0, 12, 12},
                                    {0.00, 0.00, 0.00, 0.0, 18, 30},
                                    {0.00, 0.00, 0.00, 0.0, 28, 110},
                                    {0.00, 0.00, 0.00, 0.0, 50, 500},
                                    {0.00, 0.00, 0.00, 0.0, 220, 3000}}};

// Whoever draws the last edge wins unless they slip, so here the slips last to the top.
constexpr Ladder kAlternatingLadder = {{{1.00, 1.00, 1.0, 0, 0, 0},
                                        {0.84, 0.88, 1.0, 0, 0, 0},
                                        {0.72, 0.76, 1.0, 0, 0, 0},
                                        {0.60, 0.63, 1.0, 0, 0, 0},
                                        {0.48, 0.50, 1.0, 0, 0, 0},
                                        {0.36, 0.36, 1.0, 0, 0, 0},
                                        {0.24, 0.24, 1.0, 0, 16, 1},
                                        {0.14, 0.14, 1.0, 0, 30, 2},
                                        {0.06, 0.07, 0.9, 0, 44, 6},
                                        {0.01, 0.02, 0.8, 0, 60, 24},
                                        {0.00, 0.00, 0.0, 0, 220, 100}}};

}  // namespace

Style StyleOfSkill(Rules rules, int skill) {
  assert(skill >= kMinSkill && skill < kMaxSkill);
  const Ladder& ladder = rules == Rules::kClassic ? kClassicLadder : kAlternatingLadder;
  const Style& below = ladder[skill / 10];
  const Style& above = ladder[skill / 10 + 1];
  const double part = skill % 10 / 10.0;
  const auto between = [&](double Style::*member) {
    return std::lerp(below.*member, above.*member, part);
  };
  // Strength grows with the logarithm of the visits.
  const double visits =
      std::expm1(std::lerp(std::log1p(below.visits), std::log1p(above.visits), part));
  return {between(&Style::overlooks_box),    between(&Style::draws_carelessly),
          between(&Style::opens_blindly),    between(&Style::grabs_all),
          between(&Style::looks_ahead_from), visits};
}

}  // namespace pegbox::boxes

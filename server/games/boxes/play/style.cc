#include "server/games/boxes/play/style.h"

#include <array>
#include <cassert>
#include <cmath>

namespace pegbox::boxes {
namespace {

// For the skills 0, 10 and so on to 100. `./run bench skill` plays each against the one before.
using Ladder = std::array<Style, 11>;

// A player who looks further nearly always wins, unless they now and then let control go.
constexpr Ladder kClassicLadder = {{{0.30, 0.30, 0.65, 1.00, 0, 0},
                                    {0.04, 0.04, 0.10, 0.75, 0, 0},
                                    {0.00, 0.00, 0.01, 0.30, 0, 0},
                                    {0.00, 0.00, 0.00, 0.20, 4, 2},
                                    {0.00, 0.00, 0.00, 0.18, 8, 5},
                                    {0.00, 0.00, 0.00, 0.16, 12, 13},
                                    {0.00, 0.00, 0.00, 0.15, 18, 30},
                                    {0.00, 0.00, 0.00, 0.14, 26, 85},
                                    {0.00, 0.00, 0.00, 0.12, 38, 220},
                                    {0.00, 0.00, 0.00, 0.05, 50, 500},
                                    {0.00, 0.00, 0.00, 0.00, 220, 3000}}};

// Whoever draws the last edge wins unless they slip, so here the slips last to the top.
constexpr Ladder kAlternatingLadder = {{{1.00, 1.00, 1.0, 0, 0, 0},
                                        {0.88, 0.91, 1.0, 0, 0, 0},
                                        {0.79, 0.83, 1.0, 0, 0, 0},
                                        {0.69, 0.72, 1.0, 0, 0, 0},
                                        {0.58, 0.61, 1.0, 0, 0, 0},
                                        {0.48, 0.50, 1.0, 0, 0, 0},
                                        {0.37, 0.37, 1.0, 0, 0, 0},
                                        {0.28, 0.28, 1.0, 0, 10, 1},
                                        {0.16, 0.16, 1.0, 0, 27, 2},
                                        {0.05, 0.06, 0.9, 0, 46, 8},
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

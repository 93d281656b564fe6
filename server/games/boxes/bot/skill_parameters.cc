#include "server/games/boxes/bot/skill_parameters.h"

#include <array>
#include <cassert>
#include <cmath>

namespace pegbox::boxes {
namespace {

// For the skills 0, 10 and so on to 100. `./run bench skill` plays each against the one before.
using Ladder = std::array<SkillParameters, 11>;

// A player who looks further nearly always wins, unless they now and then let control go.
constexpr Ladder kClassicLadder = {{{0.30, 0.30, 0.65, 1.00, 0, 0},
                                    {0.04, 0.04, 0.10, 0.75, 0, 0},
                                    {0.00, 0.00, 0.01, 0.30, 0, 0},
                                    {0.00, 0.00, 0.00, 0.20, 4, 7},
                                    {0.00, 0.00, 0.00, 0.18, 8, 12},
                                    {0.00, 0.00, 0.00, 0.16, 12, 22},
                                    {0.00, 0.00, 0.00, 0.15, 18, 45},
                                    {0.00, 0.00, 0.00, 0.14, 26, 95},
                                    {0.00, 0.00, 0.00, 0.12, 38, 200},
                                    {0.00, 0.00, 0.00, 0.05, 50, 200},
                                    {0.00, 0.00, 0.00, 0.00, 220, 600}}};

// Whoever draws the last edge wins unless they blunder, so here the mistakes persist up to the
// highest skills.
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

using Presets = std::array<SkillParameters, kMaxStrength>;

constexpr Presets kClassicStrengths = {{
    {.draws_carelessly = 1, .opens_blindly = 1, .grabs_all = 1, .plays_at_random = 0.5},
    {.draws_carelessly = 1, .opens_blindly = 1, .grabs_all = 1},
    {.grabs_all = 1},
    {.solves_from = 10},
    {.solves_from = kMaxEdges},
}};

// Rules of thumb get nowhere under the alternating rule, so there the stronger presets search.
constexpr Presets kAlternatingStrengths = {{
    kClassicStrengths[0],
    kClassicStrengths[1],
    {.looks_ahead_from = kMaxEdges + 1, .visits = 8},
    {.looks_ahead_from = kMaxEdges + 1, .visits = 32, .solves_from = 10},
    kClassicStrengths[4],
}};

}  // namespace

SkillParameters SkillParameters::OfStrength(Rules rules, int strength) {
  return (rules == Rules::kClassic ? kClassicStrengths : kAlternatingStrengths).at(strength - 1);
}

SkillParameters SkillParameters::OfSkill(Rules rules, int skill) {
  assert(skill >= 1 && skill <= kMaxSkill);
  if (skill == kMaxSkill) return OfStrength(rules, kMaxStrength);
  const Ladder& ladder = rules == Rules::kClassic ? kClassicLadder : kAlternatingLadder;
  const SkillParameters& below = ladder[skill / 10];
  const SkillParameters& above = ladder[skill / 10 + 1];
  const double part = skill % 10 / 10.0;
  const auto between = [&](double SkillParameters::*member) {
    return std::lerp(below.*member, above.*member, part);
  };
  // Strength grows with the logarithm of the visits.
  const double visits =
      std::expm1(std::lerp(std::log1p(below.visits), std::log1p(above.visits), part));
  return {between(&SkillParameters::overlooks_box),    between(&SkillParameters::draws_carelessly),
          between(&SkillParameters::opens_blindly),    between(&SkillParameters::grabs_all),
          between(&SkillParameters::looks_ahead_from), visits};
}

}  // namespace pegbox::boxes

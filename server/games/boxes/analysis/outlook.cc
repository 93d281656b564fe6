#include "server/games/boxes/analysis/outlook.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

// The least chance of a result that is not ruled out.
constexpr float kLeastChance = 0.01F;

}  // namespace

std::optional<EstimatedResult> EstimatedResult::Of(const Game& game, Outlook outlook,
                                                   std::optional<Estimate> estimate) {
  if (!estimate && !outlook.proven()) return std::nullopt;
  const int lead = game.scores().first - game.scores().second;
  Estimate of_first = estimate.value_or(Estimate{}).Before(lead, game.to_move() == Player::kFirst);
  of_first.chance = std::clamp(of_first.chance, kLeastChance, 1 - kLeastChance);
  const auto [chance, final_lead] = of_first.Within({outlook.lowest_lead, outlook.highest_lead}, 0);
  return EstimatedResult{final_lead, chance};
}

}  // namespace pegbox::boxes

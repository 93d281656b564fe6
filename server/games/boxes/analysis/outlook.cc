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
  // The network learns the two apart, and knows the chance better. A winner leads by at least one
  // box.
  const float least_lead = 2 * chance - 1;
  if (least_lead == 0) return EstimatedResult{0, chance};
  return EstimatedResult{
      least_lead > 0 ? std::max(final_lead, least_lead) : std::min(final_lead, least_lead), chance};
}

}  // namespace pegbox::boxes

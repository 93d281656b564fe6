#include "server/games/boxes/analysis/outlook.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

// The least chance of a result that is not ruled out.
constexpr float kLeastChance = 0.01F;

}  // namespace

Estimate Reconciled(Estimate estimate, Bounds margin, int lead) {
  estimate.chance = std::clamp(estimate.chance, kLeastChance, 1 - kLeastChance);
  const auto [chance, within] = estimate.Within(margin, lead);
  // The network learns the two apart, and knows the chance better. A winner leads by at least one
  // box.
  const float least_lead = 2 * chance - 1;
  const float least_margin = least_lead - static_cast<float>(lead);
  if (least_lead == 0) return {chance, least_margin};
  return {chance, least_lead > 0 ? std::max(within, least_margin) : std::min(within, least_margin)};
}

std::optional<EstimatedResult> EstimatedResult::Of(const Game& game, Outlook outlook,
                                                   std::optional<Estimate> estimate) {
  if (!estimate && !outlook.proven()) return std::nullopt;
  const int lead = game.scores().first - game.scores().second;
  const Estimate of_first =
      estimate.value_or(Estimate{}).Before(lead, game.to_move() == Player::kFirst);
  const auto [chance, final_lead] =
      Reconciled(of_first, {outlook.lowest_lead, outlook.highest_lead}, 0);
  return EstimatedResult{final_lead, chance};
}

}  // namespace pegbox::boxes

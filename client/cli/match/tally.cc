#include "client/cli/match/tally.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace pegbox::client {

Interval WilsonInterval(double points, int64_t games) {
  assert(games > 0);
  constexpr double kZ = 1.959963984540054;  // The normal distribution's 97.5th percentile.
  const auto n = static_cast<double>(games);
  const double centre = points + kZ * kZ / 2;
  const double reach = kZ * std::sqrt(points * (n - points) / n + kZ * kZ / 4);
  // Whatever the rounding, a share of 0 or 1 is the end of its own interval.
  return {points == 0 ? 0 : (centre - reach) / (n + kZ * kZ),
          points == n ? 1 : (centre + reach) / (n + kZ * kZ)};
}

double EloDifference(double share) { return 400 * (std::log10(share) - std::log10(1 - share)); }

void Tally::AddGame(const MatchGame& game) {
  games_.insert(std::ranges::upper_bound(games_, game.number, {}, &MatchGame::number), game);
  const std::optional<Seat> winner = game.Winner();
  for (Seat seat = 0; seat < players_.size(); ++seat) {
    PlayerTally& player = players_[seat];
    ++(!winner ? player.draws : winner == seat ? player.wins : player.losses);
    player.moves += game.moves[seat];
    player.time += game.time[seat];
  }
  if (game.forfeit) {
    ++players_[game.SeatOf(game.forfeit->player)].forfeits;
    return;
  }
  const auto moves = game.record.moves();
  const bool is_new =
      seen_[game.SeatOf(boxes::Player::kFirst)].emplace(moves.begin(), moves.end()).second;
  if (!is_new) ++repeated_games_;
}

void Tally::AddReviewedMove(Seat seat, int boxes_lost) {
  ++players_[seat].reviewed_moves;
  players_[seat].boxes_lost += boxes_lost;
}

}  // namespace pegbox::client

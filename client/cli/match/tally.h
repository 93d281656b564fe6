// The running result of a match.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "client/cli/match/match_game.h"

namespace pegbox::client {

struct Interval {
  double low;
  double high;
};

// The 95% Wilson score interval for the proportion `points` / `games`. `games` must be at least 1.
Interval WilsonInterval(double points, int64_t games);

// The lead in Elo rating at which a player expects this share of the points. It is infinite for a
// share of 0 or 1.
double EloDifference(double share);

struct PlayerTally {
  int64_t wins = 0;
  int64_t draws = 0;
  int64_t losses = 0;
  int64_t forfeits = 0;  // These are among the losses.
  int64_t moves = 0;
  Seconds time{0};
  int64_t reviewed_moves = 0;  // The moves whose cost in boxes the review proved.
  int64_t boxes_lost = 0;      // The total cost of those moves.

  int64_t games() const { return wins + draws + losses; }
  double points() const { return static_cast<double>(2 * wins + draws) / 2; }
};

class Tally {
 public:
  // In order of number.
  const std::vector<MatchGame>& games() const { return games_; }
  const PlayerTally& player(Seat seat) const { return players_[seat]; }
  // How many finished games had the same colours and moves as an earlier one.
  int64_t repeated_games() const { return repeated_games_; }

  void AddGame(const MatchGame& game);
  void AddReviewedMove(Seat seat, int boxes_lost);

 private:
  std::vector<MatchGame> games_;
  std::array<PlayerTally, 2> players_;
  std::array<std::set<std::vector<boxes::Edge>>, 2> seen_;  // By the seat that moved first.
  int64_t repeated_games_ = 0;
};

}  // namespace pegbox::client

// Flat Monte Carlo search with UCB1: finds the move that is likeliest to win a lost game, against
// an opponent who may go wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/network/estimate.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

// For the alternating rule. There, whoever draws the last edge wins with very plain play, so best
// play for the other only loses narrowly. The rollouts therefore model an opponent who takes every
// box and offers none while they can, but who does not count before they open a chain.
class RolloutSearch {
 public:
  // Whether a mover with this estimate has little to lose by playing for the opponent's mistakes.
  static bool Suits(Rules rules, Estimate estimate) {
    return rules == Rules::kAlternating && estimate.chance < 0.2F;
  }

  // The game is not over.
  RolloutSearch(const Game& game, uint64_t seed);

  // Plays `games` more rollouts. Passes the solver's checkpoints, and stays usable when one throws.
  void PlayOut(uint64_t games, Solver& solver);

  // The move with the most rollouts. Nothing until every move has been tried.
  std::optional<Edge> move() const;

 private:
  struct Candidate {
    Edge move;
    float games = 0;
    float worth = 0;  // The total reward of its games.
  };

  const Game game_;
  std::vector<Candidate> candidates_;
  uint64_t played_ = 0;
  std::minstd_rand random_;
};

}  // namespace pegbox::boxes

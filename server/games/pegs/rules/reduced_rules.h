// The rules as tables and search see them, with no removals.
//
// Under free removal an extra peg never hurts, so a peg need only be removed when a jump is about
// to land on it, or at the end to leave the goal. A jump may then land on any cell, and play may
// stop on any board that contains the goal. Every score stays the same.
#pragma once

#include <cstdint>
#include <optional>

#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// Stands for the score of a board that cannot reach the goal. It may drift by the points of a whole
// game and still be below every real score, and two of them may be added.
inline constexpr int32_t kUnreachable = -(1 << 30);
inline constexpr int32_t kBelowEveryScore = -kMaxCells * kMaxWeight;
static_assert(kUnreachable + kMaxCells * kMaxWeight < kBelowEveryScore);

constexpr std::optional<int> ScoreIfReachable(int32_t value) {
  return value > kBelowEveryScore ? std::optional(value) : std::nullopt;
}

// A demand that, of the `cells`, exactly the `pegs` are occupied.
struct Pattern {
  uint64_t cells;
  uint64_t pegs;

  constexpr bool Matches(uint64_t board) const { return (board & cells) == pegs; }
};

constexpr Pattern PatternToJump(Rules rules, Move jump) {
  return {jump.emptied() | (rules == Rules::kJumpsOnly ? jump.filled() : 0), jump.emptied()};
}

inline Pattern PatternToStop(const Game& game) {
  const std::optional<Board> goal = game.goal();
  if (!goal) return {0, 0};
  return {game.rules() == Rules::kJumpsOnly ? game.shape().FullBoard().pegs : goal->pegs,
          goal->pegs};
}

}  // namespace pegbox::pegs

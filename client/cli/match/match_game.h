// One game of a match.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/match/match_player.h"
#include "client/cli/terminal/option_values.h"

namespace pegbox::client {

// Identifies a player by its position on the command line, 0 or 1. A player keeps its seat while
// the first move alternates between games.
using Seat = size_t;

struct MatchSetup {
  boxes::Game empty;
  std::array<std::string, 2> names;  // By seat, and safe to print.
  int64_t games;
  int64_t seed;
  int64_t opening_moves;
};

struct MatchGame {
  // Seat 0 moves first in the odd games.
  Seat SeatOf(boxes::Player player) const {
    return (number % 2 == 1) == (player == boxes::Player::kFirst) ? 0 : 1;
  }
  // Nothing for a draw.
  std::optional<Seat> Winner() const;

  struct Fault {
    boxes::Player player;
    std::string reason;
  };

  int64_t number;  // From 1.
  formats::GameRecord record;
  size_t opening_moves = 0;           // The first moves, which neither player chose.
  std::array<Seconds, 2> time = {};   // By seat, for all its moves.
  std::array<int64_t, 2> moves = {};  // By seat.
  std::optional<Fault> forfeit = {};
};

// Plays game `number` of the match. `players` is indexed by seat. The setup and the number
// determine the opening and every move's seed.
MatchGame PlayMatchGame(const MatchSetup& setup, int64_t number,
                        const std::array<MatchPlayer*, 2>& players);

}  // namespace pegbox::client

// What a match needs of a player.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "server/games/boxes/formats/game_record.h"

namespace pegbox::client {

// A fault that loses one game, while the match goes on. The message is safe to print, and follows
// the player's name, as in "it exited with status 1".
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Both functions may throw a Forfeit. Any other exception ends the match.
class MatchPlayer {
 public:
  virtual ~MatchPlayer() = default;

  // Called before each game, and not timed.
  virtual void Prepare() {}
  // Returns an undrawn edge. `seed` is below 2^31, and is new for each move.
  virtual boxes::Edge Move(const formats::GameRecord& record, uint32_t seed) = 0;
};

}  // namespace pegbox::client

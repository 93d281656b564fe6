// The player of a match that is a pegbox server. It never forfeits: a failed call ends the match.
#pragma once

#include "client/cli/connection/connection.h"
#include "client/cli/match/match_player.h"
#include "client/cli/match/player_spec.h"

namespace pegbox::client {

class ServerPlayer : public MatchPlayer {
 public:
  // Throws an Error if the server is out of reach, or could not give each move its time.
  ServerPlayer(const PlayerSpec& spec, Connection& connection);

  boxes::Edge Move(const formats::GameRecord& record, uint32_t seed) override;

 private:
  BotLevel level_;
  Seconds time_;
  Connection& connection_;
};

}  // namespace pegbox::client

// The player of a match that is a pegbox server. It never forfeits: a failed call ends the match.
#pragma once

#include <memory>

#include "client/cli/connection.h"
#include "client/cli/match/match_player.h"
#include "client/cli/match/player_spec.h"

namespace pegbox::client {

class ServerPlayer : public MatchPlayer {
 public:
  // Throws an Error if the server is out of reach, or could not give each move its time. `own` is
  // the command's connection, which must outlive the player. Another server is called with the same
  // timeout and TLS options.
  ServerPlayer(const PlayerSpec& spec, Connection& own);

  boxes::Edge Move(const formats::GameRecord& record, uint32_t seed) override;

 private:
  BotLevel level_;
  Seconds time_;
  std::unique_ptr<Connection> other_;
  Connection& connection_;
};

}  // namespace pegbox::client

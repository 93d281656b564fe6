// Turns the user's description of a player into one.
#pragma once

#include <memory>

#include "client/cli/connection/connection.h"
#include "client/cli/match/match_player.h"
#include "client/cli/match/player_spec.h"
#include "client/cli/match/program_player.h"

namespace pegbox::client {

// The command's own connection options, changed by the player's server= or networks=.
ConnectionOptions ConnectionOptionsOf(const PlayerSpec& spec, ConnectionOptions options);

// `connection` is for pegbox's bot, and must outlive the player.
std::unique_ptr<MatchPlayer> MakePlayer(const PlayerSpec& spec, const ProgramLimits& limits,
                                        Connection& connection);

}  // namespace pegbox::client

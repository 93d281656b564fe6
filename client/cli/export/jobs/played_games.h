// Samples from games that a player of `match` plays against itself.
#pragma once

#include "client/cli/connection/connection.h"
#include "client/cli/export/jobs/position_source.h"
#include "client/cli/match/player_spec.h"

namespace pegbox::client {

// With `every_move`, each game gives all its positions in the range of undrawn edges, and otherwise
// one. A game is played when its first position is wanted. `connection` must outlive the source.
PositionSource PlayedSample(const SampleSpec& sample, const PlayerSpec& player, bool every_move,
                            Connection& connection);

}  // namespace pegbox::client

// The values behind the name of a weight set, which only a server knows.
#pragma once

#include "client/cli/connection/connection.h"
#include "client/cli/files/pegs_input.h"

namespace pegbox::client {

// The same game with its weights spelled out, so that it means the same to every replica and after
// any restart. Throws the server's own Error for a set that it lacks or that does not fit.
PegsSetup WithServersWeights(const PegsSetup& setup, Connection& connection);

}  // namespace pegbox::client

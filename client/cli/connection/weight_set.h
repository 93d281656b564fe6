// Fetches the values of a named weight set from the server.
#pragma once

#include "client/cli/connection/connection.h"
#include "client/cli/files/pegs_input.h"

namespace pegbox::client {

// Returns the same game with explicit weights in place of the set's name, so that it means the same
// to every replica and after any restart. Throws the server's own Error for a set that is unknown
// or does not fit the shape.
PegsSetup WithServersWeights(const PegsSetup& setup, Connection& connection);

}  // namespace pegbox::client

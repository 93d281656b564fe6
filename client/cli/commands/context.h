// The context that every command runs with, and the exit statuses.
#pragma once

#include "client/cli/connection/connection.h"

namespace pegbox::client {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

// The result of the global options: the connection to the service, and whether --json was given.
struct Context {
  Connection& connection;
  bool json;
};

}  // namespace pegbox::client

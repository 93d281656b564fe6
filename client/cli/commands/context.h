// What a command runs with, and how it ends.
#pragma once

#include "client/cli/connection/connection.h"

namespace pegbox::client {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

// What the options that every command takes come to.
struct Context {
  Connection& connection;
  bool json;
};

}  // namespace pegbox::client

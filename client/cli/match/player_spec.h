// A player of a match, as the user describes it: settings with commas between.
//
//   greedy
//   pegbox
//   skill=40,time=250ms
//   strength=3,server=a:50051
//   run=./bot --fast
#pragma once

#include <string>

#include "client/cli/connection/bot_level.h"
#include "client/cli/terminal/option_values.h"

namespace pegbox::client {

struct PlayerSpec {
  enum class Kind { kPegbox, kGreedy, kProgram };

  std::string name;  // What the user typed, made safe to print.
  Seconds time;      // For each move.
  Kind kind = Kind::kPegbox;
  // For kPegbox. If `server` is unset, the player uses the command's own connection options.
  BotLevel level = {};
  Text server = {};
  Text networks = {};  // Only with --local.
  // For kProgram: a line for the shell.
  std::string command = {};
};

// Throws an Error of kInvalidArgument that names the player and the setting.
PlayerSpec ParsePlayerSpec(const std::string& text, Seconds default_time);

}  // namespace pegbox::client

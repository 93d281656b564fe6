// The options that describe a game of pegs, which several commands share.
#pragma once

#include <string>

#include "client/cli/options.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::client {

struct PegsInput {
  Text shape;
  Text shape_file;
  Text lattice;
  Text rules;
  Text weights;
  Text weight_set;
};

// Adds all but --rules, whose help depends on the command.
void AddPegsOptions(OptionList& list, PegsInput& input);

// A game of pegs, with the parts that a request names and does not spell out.
struct PegsSetup {
  pegs::Game game;  // With unit weights in place of a weight set, which only the server knows.
  std::string drawing = {};
  std::string weight_set = {};
};

// Bad input throws an Error of kInvalidArgument that names the option or the file.
PegsSetup LoadPegs(const PegsInput& input);

}  // namespace pegbox::client

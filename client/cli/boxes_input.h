// Turns the options that several commands share into games. Bad input throws an Error of
// kInvalidArgument that names the option or the file.
#pragma once

#include <string>
#include <string_view>

#include "client/cli/commands/commands.h"
#include "server/games/boxes/formats/saved_game.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::client {

// A game of pegs, with the parts that a request names and does not spell out.
struct PegsSetup {
  pegs::Game game;  // With unit weights in place of a weight set, which only the server knows.
  std::string drawing = {};
  std::string weight_set = {};
};

PegsSetup LoadPegs(const PegsInput& input);

formats::GameOptions ParseGameOptions(const BoxesInput& input);
// From the file, or else from the moves on the command line.
formats::GameRecord LoadGame(const BoxesInput& input);
// From the file's text. Errors do not name the file.
formats::GameRecord ReadSavedGame(std::string_view text, const BoxesInput& input);

}  // namespace pegbox::client

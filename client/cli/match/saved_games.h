// The folder in which a match saves each game, as game-001.txt and so on, for `review` to read.
#pragma once

#include <string>

#include "client/cli/match/match_game.h"

namespace pegbox::client {

// Makes the folder if it is missing. Throws an Error of kInvalidArgument if it cannot be written,
// or already holds the games of a match.
void PrepareSaveFolder(const std::string& folder);

// The file appears only once it is whole, and never replaces another.
void SaveGame(const std::string& folder, const MatchSetup& setup, const MatchGame& game);

}  // namespace pegbox::client

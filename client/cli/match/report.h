// The result of a match, in words and as JSON.
#pragma once

#include <string>

#include "client/cli/match/tally.h"

namespace pegbox::client {

// For both functions, the tally must hold at least one game. The text ends with a line end.
std::string MatchReport(const MatchSetup& setup, const Tally& tally);
std::string MatchReportJson(const MatchSetup& setup, const Tally& tally);

// Such as "Game 13 of 100: player 1 has won 7, drawn 0 and lost 5".
std::string MatchProgress(const MatchSetup& setup, const Tally& tally);

}  // namespace pegbox::client

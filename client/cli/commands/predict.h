// The parts of `predict` that other commands reuse.
#pragma once

#include <string>

#include "client/cli/commands/context.h"
#include "client/cli/terminal/display.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::client {

// Asks the service who wins, and prints the answer.
void ShowPrediction(const formats::GameRecord& record, const DisplayOptions& display,
                    const Context& context);

// "With best play the first player wins 5 to 4.", or "The game is over: it is a draw, 2 to 2."
std::string Verdict(boxes::Scores final_scores, const boxes::Game& game);

}  // namespace pegbox::client

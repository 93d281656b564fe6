// The parts of `predict` that other commands repeat.
#pragma once

#include <string>

#include "client/cli/command.h"
#include "client/cli/display.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::client {

// Asks the service who wins, and prints the answer.
void ShowPrediction(const formats::GameRecord& record, const Display& display,
                    const Context& context);

// "the first player wins 5 to 4", or "it is a draw, 2 to 2".
std::string Result(boxes::Scores scores);

}  // namespace pegbox::client

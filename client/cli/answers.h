// The answers that one command gives and another repeats. Each asks the service, and prints.
#pragma once

#include "client/cli/boxes_input.h"

namespace pegbox::client {

// As `score` does.
void ShowScore(const PegsSetup& setup, pegs::Board board, const Display& display,
               const Context& context);

// As `predict` does.
void ShowPrediction(const formats::GameRecord& record, const Display& display,
                    const Context& context);

// As `review` does.
void ShowReview(const formats::GameRecord& record, Seconds time_limit, const Context& context);

// "the first player wins 5 to 4", or "it is a draw, 2 to 2".
std::string Result(boxes::Scores scores);

}  // namespace pegbox::client

// The part of `score` that other commands reuse.
#pragma once

#include "client/cli/commands/context.h"
#include "client/cli/files/pegs_input.h"
#include "client/cli/terminal/display.h"

namespace pegbox::client {

struct ScoreStyle {
  formats::CellLabels labels = formats::CellLabels::kNumbers;
  std::optional<Seconds> time_limit = {};
};

// Asks the service for the board's best score, and prints the answer.
void ShowScore(const PegsSetup& setup, pegs::Board board, const DisplayOptions& display,
               const Context& context, const ScoreStyle& style = {});

}  // namespace pegbox::client

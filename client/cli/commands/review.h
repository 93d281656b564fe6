// The part of `review` that other commands reuse.
#pragma once

#include "client/cli/commands/context.h"
#include "client/cli/files/boxes_input.h"
#include "client/cli/terminal/display.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::client {

struct ReviewOptions {
  // Where the game came from, for printing the `pegbox play` command that retries a position.
  BoxesInput boxes = {};
  DisplayOptions display = {};
  Seconds time_limit{5};
};

// Asks the service what each move cost, and prints the answer. The game must have at least one
// move.
void ShowReview(const formats::GameRecord& record, const ReviewOptions& options,
                const Context& context);

}  // namespace pegbox::client

// The part of `review` that other commands repeat.
#pragma once

#include "client/cli/command.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::client {

inline constexpr Seconds kDefaultReviewTime{5};

// Asks the service what each move cost, and prints the answer.
void ShowReview(const formats::GameRecord& record, Seconds time_limit, const Context& context);

}  // namespace pegbox::client

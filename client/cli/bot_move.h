// Asks pegbox's bot for a move.
#pragma once

#include "client/cli/bot_level.h"
#include "client/cli/connection.h"
#include "client/cli/messages.h"

namespace pegbox::client {

v1::ChooseMoveResponse AskBot(Connection& connection, const formats::GameRecord& record,
                              const BotLevel& level, Seconds time_limit, uint64_t seed);

}  // namespace pegbox::client

// Asks pegbox's bot for a move.
#pragma once

#include "client/cli/connection/bot_level.h"
#include "client/cli/connection/connection.h"
#include "client/cli/connection/messages.h"

namespace pegbox::client {

// Makes a trivial ChooseMove call, so that a level that the server does not support throws before a
// game begins.
void CheckLevel(Connection& connection, const BotLevel& level);

v1::ChooseMoveResponse AskBot(Connection& connection, const formats::GameRecord& record,
                              const BotLevel& level, Seconds time_limit, uint64_t seed);

}  // namespace pegbox::client

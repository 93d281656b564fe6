#include "client/cli/match/server_player.h"

#include "client/cli/connection/bot_move.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

// A server would cut the time short, and the result would be that of another match.
void CheckTime(Seconds time, Connection& connection) {
  if (connection.options().timeout && time >= connection.options().timeout) {
    throw InvalidArgument("a move of {:g}s needs a longer --timeout", time.count());
  }
  if (time > SecondsOf(connection.limits().max_solve_time())) {
    throw InvalidArgument("a move of {:g}s is longer than its server's --max-solve-time",
                          time.count());
  }
}

}  // namespace

ServerPlayer::ServerPlayer(const PlayerSpec& spec, Connection& connection)
    : level_(spec.level), time_(spec.time), connection_(connection) {
  CheckTime(time_, connection_);
  CheckLevel(connection_, level_);
}

boxes::Edge ServerPlayer::Move(const formats::GameRecord& record, uint32_t seed) {
  return ToEdge(AskBot(connection_, record, level_, time_, seed).move(), record.grid());
}

}  // namespace pegbox::client

#include "client/cli/match/server_player.h"

#include "client/cli/bot_move.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

std::unique_ptr<Connection> ConnectTo(const std::string& server, ConnectionOptions options) {
  options.server = server;
  options.local = false;
  return std::make_unique<Connection>(std::move(options));
}

// A server would cut the time short without a word, and the result would be that of another match.
void CheckTime(Seconds time, Connection& connection) {
  if (time >= connection.options().timeout) {
    throw InvalidArgument("a move of {:g}s needs a longer --timeout", time.count());
  }
  const auto info =
      connection.Call<v1::GetServerInfoResponse>("GetServerInfo", v1::GetServerInfoRequest());
  const google::protobuf::Duration& limit = info.limits().max_solve_time();
  if (time > std::chrono::seconds(limit.seconds()) + std::chrono::nanoseconds(limit.nanos())) {
    throw InvalidArgument("a move of {:g}s is longer than its server's --max-solve-time",
                          time.count());
  }
}

}  // namespace

ServerPlayer::ServerPlayer(const PlayerSpec& spec, Connection& own)
    : level_(spec.level),
      time_(spec.time),
      other_(spec.server ? ConnectTo(*spec.server, own.options()) : nullptr),
      connection_(other_ ? *other_ : own) {
  CheckTime(time_, connection_);
}

boxes::Edge ServerPlayer::Move(const formats::GameRecord& record, uint32_t seed) {
  return ToEdge(AskBot(connection_, record, level_, time_, seed).move(), record.grid());
}

}  // namespace pegbox::client

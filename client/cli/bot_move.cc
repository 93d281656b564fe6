#include "client/cli/bot_move.h"

#include "client/cli/output.h"
#include "server/base/error.h"

namespace pegbox::client {

v1::ChooseMoveResponse AskBot(Connection& connection, const formats::GameRecord& record,
                              const BotLevel& level, Seconds time_limit, uint64_t seed) {
  auto request = GameRequest<v1::ChooseMoveRequest>(record);
  request.set_strength(static_cast<uint32_t>(level.strength.value_or(0)));
  request.set_skill(static_cast<uint32_t>(level.skill.value_or(0)));
  request.set_seed(seed);
  SetDuration(time_limit, *request.mutable_time_limit());
  auto reply = connection.Call<v1::ChooseMoveResponse>("ChooseMove", request);
  // The first release ignores `skill` and plays its best. Its replies alone have no outlook.
  if (level.skill && !reply.has_outlook()) {
    throw Error(ErrorCode::kUnavailable,
                fmt::format("the server at {} is too old to play at a skill; give it a strength",
                            Printable(connection.options().server)));
  }
  return reply;
}

}  // namespace pegbox::client

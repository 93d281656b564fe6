#include "client/cli/connection/bot_move.h"

namespace pegbox::client {

void CheckLevel(Connection& connection, const BotLevel& level) {
  AskBot(connection, formats::GameRecord({boxes::Grid(1, 1), boxes::Rules::kClassic}), level,
         Seconds(0), 0);
}

v1::ChooseMoveResponse AskBot(Connection& connection, const formats::GameRecord& record,
                              const BotLevel& level, Seconds time_limit, uint64_t seed) {
  auto request = GameRequest<v1::ChooseMoveRequest>(record);
  request.set_strength(static_cast<uint32_t>(level.strength.value_or(0)));
  request.set_skill(static_cast<uint32_t>(level.skill.value_or(0)));
  request.set_seed(seed);
  SetDuration(time_limit, *request.mutable_time_limit());
  return connection.Call<v1::ChooseMoveResponse>("ChooseMove", request);
}

}  // namespace pegbox::client

#include "client/cli/match/make_player.h"

#include "client/cli/match/greedy_player.h"
#include "client/cli/match/server_player.h"

namespace pegbox::client {

ConnectionOptions ConnectionOptionsOf(const PlayerSpec& spec, ConnectionOptions options) {
  if (spec.networks && !options.local) {
    throw InvalidArgument("networks= needs --local; a server is started with its own --networks");
  }
  if (spec.networks) options.local_options.networks = spec.networks;
  if (!spec.server) return options;
  options.server = *spec.server;
  options.local = false;
  return options;
}

std::unique_ptr<MatchPlayer> MakePlayer(const PlayerSpec& spec, const ProgramLimits& limits,
                                        Connection& connection) {
  if (spec.kind == PlayerSpec::Kind::kGreedy) return std::make_unique<GreedyPlayer>();
  if (spec.kind == PlayerSpec::Kind::kProgram) return std::make_unique<ProgramPlayer>(spec, limits);
  return std::make_unique<ServerPlayer>(spec, connection);
}

}  // namespace pegbox::client

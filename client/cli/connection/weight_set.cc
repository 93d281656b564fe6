#include "client/cli/connection/weight_set.h"

#include "client/cli/connection/messages.h"

namespace pegbox::client {

PegsSetup WithServersWeights(const PegsSetup& setup, Connection& connection) {
  if (setup.weight_set.empty()) return setup;
  const pegs::Game& game = setup.game;
  for (const v1::WeightSet& set : connection.info().weight_sets()) {
    if (set.name() != setup.weight_set || set.weights_size() != game.shape().cell_count()) continue;
    const pegs::Weights weights({set.weights().data(), static_cast<size_t>(set.weights_size())});
    return {{game.shape(), game.rules(), weights, game.goal()}, setup.drawing};
  }
  // The server says best what is wrong with the name, when it refuses a call that uses it.
  auto request = PegsRequest<v1::BatchScoreBoardsRequest>(setup);
  request.add_boards(0);
  connection.Call<v1::BatchScoreBoardsResponse>("BatchScoreBoards", request);
  throw std::runtime_error("the server's replicas have different weight sets");
}

}  // namespace pegbox::client

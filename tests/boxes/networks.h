// Where the networks are, and whole games between bots.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>

#include "server/games/boxes/rules/game.h"

namespace pegbox::boxes {

// One layer, trained for some seconds under the classic rule, by `./run train tiny`.
inline constexpr const char* kTinyNetwork = PEGBOX_SOURCE "/tests/boxes/data/tiny.weights";
inline constexpr const char* kShippedNetworks = PEGBOX_SOURCE "/server/games/boxes/network/weights";

inline std::string ShippedNetwork(Rules rules) {
  return fmt::format("{}/{}.weights", kShippedNetworks, Name(rules));
}

// Takes the game and its number.
using Bot = std::function<Edge(const Game&, int)>;

// The share of the points that `one` wins, moving first in every other game.
inline double ShareOfPoints(const Game& start, int games, const Bot& one, const Bot& other) {
  double points = 0;
  for (int number = 0; number < games; ++number) {
    const Player side = number % 2 == 0 ? Player::kFirst : Player::kSecond;
    Game game = start;
    while (!game.IsOver()) game.Play((game.to_move() == side ? one : other)(game, number));
    const int lead = game.scores().Of(side) - game.scores().Of(Opponent(side));
    points += lead == 0 ? 0.5 : static_cast<double>(lead > 0);
  }
  return points / games;
}

}  // namespace pegbox::boxes

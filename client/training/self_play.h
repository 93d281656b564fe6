// Quick, varied games, which supply the positions to label.
#pragma once

#include <random>
#include <vector>

#include "server/games/boxes/network/network.h"

namespace pegbox::boxes {

// A position that a network can judge, and the mover's lead there.
struct Turn {
  Position position;
  int lead;
  LinkGraph graph = LinkGraph(position);
};

class SelfPlay {
 public:
  // With no network the players are careful, but otherwise play at random.
  SelfPlay(Rules rules, const Network* network, uint64_t seed)
      : rules_(rules), network_(network), random_(seed) {}

  // From an empty grid of some size, until a turn has at most `links` attached links.
  std::vector<Turn> Opening(int links);
  // The turns that follow this one, in the same way.
  std::vector<Turn> Continuation(const Turn& start, int links);

  // Each number from `least` to `most` is as likely.
  int Roll(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

 private:
  Grid SomeGrid();
  size_t CarelessChoice(const Turn& turn);
  size_t NetworkChoice(const Turn& turn);
  // The network chooses once there are at most `network_links` attached links.
  std::vector<Turn> PlayOn(Turn turn, int links, int network_links);

  Rules rules_;
  const Network* network_;
  std::mt19937_64 random_;
};

}  // namespace pegbox::boxes

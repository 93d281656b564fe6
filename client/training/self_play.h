// Quick, varied games, which supply the positions to label.
#pragma once

#include <random>
#include <vector>

#include "server/games/boxes/network/network.h"

namespace pegbox::boxes {

// A position that a network can evaluate, and the mover's lead there.
struct Turn {
  Position position;
  int lead;
  LinkGraph graph = LinkGraph(position);
};

class SelfPlay {
 public:
  // With no network the players mostly avoid giving away boxes, and otherwise play at random.
  SelfPlay(Rules rules, const Network* network, uint64_t seed)
      : rules_(rules), network_(network), random_(seed) {}

  // Plays from an empty grid of random size, until a turn has at most `links` attached links.
  std::vector<Turn> Opening(int links);
  // Plays on from `start` in the same way, and returns the turns after `start`.
  std::vector<Turn> Continuation(const Turn& start, int links);

  // A uniform random integer from `least` to `most`, inclusive.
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

// Quick, varied games, which supply the positions to label.
#pragma once

#include <random>
#include <utility>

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

  // Plays from an empty grid of random size, until the attached links are down to a random number
  // in this range. If the range goes far beyond the grid's size, half of the games stay near their
  // start.
  Turn Opening(std::pair<int, int> links);
  // The turn after one more move. `turn` has a link.
  Turn Next(const Turn& turn);
  // The link to cut, by the network alone and with some noise.
  size_t NetworkChoice(const Turn& turn);

  // A uniform random integer from `least` to `most`, inclusive.
  int Roll(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

 private:
  Grid SomeGrid();
  size_t CarelessChoice(const Turn& turn);
  Turn After(const Turn& turn, size_t link);

  Rules rules_;
  const Network* network_;
  std::mt19937_64 random_;
};

}  // namespace pegbox::boxes

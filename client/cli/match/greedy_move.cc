#include "client/cli/match/greedy_move.h"

#include <algorithm>
#include <vector>

namespace pegbox::client {

boxes::Edge GreedyMove(const boxes::Position& position, std::mt19937_64& random) {
  std::vector<boxes::Edge> choices;
  int best = 0;
  for (const boxes::Edge edge : position.Undrawn()) {
    const int appeal = position.BoxesWonBy(edge) > 0 ? 2 : position.BoxesOfferedBy(edge) == 0;
    if (appeal > best) choices.clear();
    best = std::max(best, appeal);
    if (appeal == best) choices.push_back(edge);
  }
  // The standard fixes this engine's output, but not that of its distributions.
  return choices[random() % choices.size()];
}

}  // namespace pegbox::client

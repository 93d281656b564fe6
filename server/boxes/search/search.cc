#include "boxes/search/search.h"

#include <unordered_map>

namespace pegbox::boxes {

Transpositions::Transpositions(size_t max_bytes) : pages_(max_bytes) {}

// Plain minimax: exact, and slow.
int Search::Margin(const Position& position) {
  worker_.Checkpoint();
  int best = position.UndrawnCount() == 0 ? 0 : -kMaxBoxes;
  for (const Edge move : position.Undrawn()) {
    best = std::max(best, MarginOfMove(position.rules, position.BoxesWonBy(move),
                                       Margin(position.After(move))));
  }
  return best;
}

}  // namespace pegbox::boxes

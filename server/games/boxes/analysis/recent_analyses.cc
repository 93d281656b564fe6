#include "server/games/boxes/analysis/recent_analyses.h"

#include <algorithm>
#include <cassert>

namespace pegbox::boxes {

void RecentAnalyses::Exchange(const Position& position, std::vector<Bounds>& moves) {
  assert(std::ssize(moves) == position.UndrawnCount());
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(entries_, position, &Entry::position);
  if (found != entries_.end()) {
    for (size_t i = 0; i < moves.size(); ++i) moves[i] = moves[i].With(found->moves[i]);
    *found = {position, moves, ++uses_};
  } else if (entries_.size() < kMaxPositions) {
    entries_.push_back({position, moves, ++uses_});
  } else {
    *std::ranges::min_element(entries_, {}, &Entry::last_use) = {position, moves, ++uses_};
  }
}

}  // namespace pegbox::boxes

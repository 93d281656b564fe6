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
    *found = {position, moves, ++uses_, found->nodes};
  } else if (entries_.size() < kMaxPositions) {
    entries_.push_back({position, moves, ++uses_});
  } else {
    *std::ranges::min_element(entries_, {}, &Entry::last_use) = {position, moves, ++uses_};
  }
}

std::vector<Bounds> RecentAnalyses::Find(const Position& position) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(entries_, position, &Entry::position);
  return found == entries_.end() ? std::vector<Bounds>() : found->moves;
}

uint64_t RecentAnalyses::AddWork(const Position& position, uint64_t nodes) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(entries_, position, &Entry::position);
  return found == entries_.end() ? nodes : found->nodes += nodes;
}

std::unique_ptr<SearchTree> RecentAnalyses::TakeTree(const Position& position, int lead) {
  const auto visits_in = [&](const std::unique_ptr<SearchTree>& tree) -> uint32_t {
    if (!tree->Serves(position)) return 0;
    const SearchTree::Node* const node = tree->Find(tree->KeyOf(position.drawn, lead));
    return node == nullptr ? 0 : node->visits;
  };
  const std::lock_guard lock(mutex_);
  const auto best = std::ranges::max_element(trees_, {}, visits_in);
  if (best == trees_.end() || visits_in(*best) == 0) return nullptr;
  std::unique_ptr<SearchTree> tree = std::move(*best);
  trees_.erase(best);
  return tree;
}

void RecentAnalyses::KeepTree(std::unique_ptr<SearchTree> tree) {
  // Each small tree has a block of its own, and makes every look-up longer.
  constexpr size_t kLeastBytes = kTreeBytes / 128;
  const std::lock_guard lock(mutex_);
  trees_.push_front(std::move(tree));
  size_t bytes = 0;
  std::erase_if(trees_, [&](const std::unique_ptr<SearchTree>& kept) {
    bytes += std::max(kLeastBytes, kept->bytes());
    return bytes > kTreeBytes;
  });
}

}  // namespace pegbox::boxes

#include "server/games/boxes/analysis/tree/search_tree.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <random>

namespace pegbox::boxes {
namespace {

// A random number for each edge, and a last one for a box of lead: Zobrist hashing, by sums.
const std::array<uint64_t, kMaxEdges + 1>& ZobristNumbers() {
  static const auto numbers = [] {
    std::array<uint64_t, kMaxEdges + 1> result = {};
    std::ranges::generate(result, std::mt19937_64(kMaxEdges));
    return result;
  }();
  return numbers;
}

// The first of the edges that lie between the same two boxes, the outside counting as one.
Edge FirstOfItsKind(const Grid& grid, Edge edge) {
  const std::array<Edge, 4> sides = grid.SidesOf(grid.BoxesOf(edge)[0]);
  return *std::ranges::find(sides, grid.BoxesOf(edge),
                            [&](Edge side) { return grid.BoxesOf(side); });
}

}  // namespace

SearchTree::SearchTree(const Grid& grid, Rules rules) : grid_(grid), rules_(rules) {
  images_.resize(grid.edge_count());
  for (const Edge edge : grid.edges()) {
    for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
      const Edge image = Image(grid, symmetry % SymmetryCount(grid), edge);
      images_[Index(edge)][symmetry] = static_cast<uint8_t>(FirstOfItsKind(grid, image));
    }
  }
}

SearchTree::Key SearchTree::KeyOf(const EdgeSet& drawn, int lead) const {
  const auto& numbers = ZobristNumbers();
  std::array<uint64_t, kMaxSymmetries> sums = {};
  for (const Edge edge : drawn) {
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += numbers[images_[Index(edge)][i]];
  }
  return Key{std::ranges::min(sums) + numbers.back() * static_cast<uint64_t>(lead)};
}

SearchTree::Node* SearchTree::Find(Key key) {
  const auto found = nodes_.find(key);
  return found == nodes_.end() ? nullptr : &found->second;
}

SearchTree::Node& SearchTree::Add(Key key, const Node& node) {
  assert(!nodes_.contains(key));
  return nodes_.try_emplace(key, node).first->second;
}

std::span<SearchTree::Branch> SearchTree::Store(std::span<const Branch> branches) {
  Branch* const first = std::pmr::polymorphic_allocator<Branch>(&arena_).allocate(branches.size());
  return {first, std::uninitialized_copy(branches.begin(), branches.end(), first)};
}

std::unique_ptr<SearchTree> SearchTree::Pruned(size_t max_bytes, std::span<const Key> kept) const {
  std::vector<uint32_t> visits;
  visits.reserve(nodes_.size());
  for (const auto& [key, node] : nodes_) visits.push_back(node.visits);
  const size_t room = nodes_.size() * max_bytes / std::max(bytes(), max_bytes + 1);
  std::ranges::nth_element(visits, visits.begin() + static_cast<ptrdiff_t>(room), std::greater());
  const uint32_t most_dropped = visits.empty() ? 0 : visits[room];

  auto pruned = std::make_unique<SearchTree>(grid_, rules_);
  pruned->nodes_.reserve(room + kept.size());
  std::unordered_map<const Node*, Node*> copies;
  const auto copy = [&](Key key, const Node& node) {
    if (copies.contains(&node)) return;
    Node& added = pruned->Add(key, node);
    added.branches = pruned->Store(node.branches);
    copies[&node] = &added;
  };
  for (const auto& [key, node] : nodes_) {
    if (node.visits > most_dropped) copy(key, node);
  }
  for (const Key key : kept) {
    if (const auto found = nodes_.find(key); found != nodes_.end()) copy(key, found->second);
  }
  for (auto& [key, node] : pruned->nodes_) {
    for (Branch& branch : node.branches) {
      branch.guess = branch.estimate();
      branch.settled = branch.IsSettled();
      const auto found = copies.find(branch.next);
      branch.next = found == copies.end() ? nullptr : found->second;
    }
  }
  return pruned;
}

}  // namespace pegbox::boxes

// Chooses a test's cases from many candidates, so that even a few of them catch every known
// mistake.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

namespace pegbox::client {

// The standard fixes this engine's output, but neither its distributions nor std::shuffle.
template <typename Item>
void ShuffleAlikeEverywhere(std::vector<Item>& items, std::mt19937_64& random) {
  for (size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[random() % left]);
}

// `caught` has, for each candidate, a bit for each wrong solution that fails on it. The first
// `edge_cases` of them are wanted for their own sake. Returns up to `count` indexes, each once:
// a few that between them catch all that any does, the edge cases, and then more such sets, each
// followed by a candidate that was not chosen for what it catches.
inline std::vector<size_t> ChooseCases(std::span<const uint32_t> caught, size_t edge_cases,
                                       size_t count) {
  // Past this many cases, the rest are taken as they come.
  constexpr size_t kMostAimed = 2000;
  std::vector<size_t> chosen;
  std::vector<bool> is_chosen(caught.size());
  const auto choose = [&](size_t index) {
    if (!is_chosen[index] && chosen.size() < count) chosen.push_back(index);
    is_chosen[index] = true;
  };
  const auto cover = [&] {
    for (uint32_t missing = UINT32_MAX;;) {
      const auto gain = [&](size_t i) {
        return is_chosen[i] ? 0 : std::popcount(caught[i] & missing);
      };
      size_t best = 0;
      for (size_t i = 1; i < caught.size(); ++i) best = gain(i) > gain(best) ? i : best;
      if (gain(best) == 0) return;
      missing &= ~caught[best];
      choose(best);
    }
  };
  cover();
  for (size_t next = 0; next < caught.size() && chosen.size() < count; ++next) {
    choose(next);
    if (next >= edge_cases && chosen.size() < kMostAimed) cover();
  }
  return chosen;
}

}  // namespace pegbox::client

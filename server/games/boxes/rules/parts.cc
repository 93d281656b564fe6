#include "server/games/boxes/rules/parts.h"

#include <algorithm>
#include <bitset>
#include <cassert>

namespace pegbox::boxes {
namespace {

// The next box of the run, coming from `previous`; Box::kOutside where the run ends. A box in a
// part has at most two undrawn sides, so a run never forks.
Box NextInRun(const Position& position, Box box, Box previous) {
  for (const Edge side : position.grid.SidesOf(box)) {
    if (position.drawn.Contains(side)) continue;
    const auto [one, other] = position.grid.BoxesOf(side);
    const Box beyond = one == box ? other : one;
    if (beyond != previous && IsInPart(position, beyond)) return beyond;
  }
  return Box::kOutside;
}

// Appends to `run`, which is not empty, until it ends or closes. Returns whether it closed.
bool Extend(const Position& position, std::vector<Box>& run) {
  while (true) {
    const Box previous = run.size() > 1 ? run[run.size() - 2] : Box::kOutside;
    const Box next = NextInRun(position, run.back(), previous);
    if (next == Box::kOutside) return false;
    if (next == run.front()) return true;
    run.push_back(next);
  }
}

}  // namespace

bool IsInPart(const Position& position, Box box) {
  if (box == Box::kOutside) return false;
  const int sides = position.SidesDrawn(box);
  return sides == 2 || sides == 3;
}

Part PartOf(const Position& position, Box box) {
  assert(IsInPart(position, box));
  std::vector<Box> run = {box};
  if (Extend(position, run)) {
    std::rotate(run.begin(), std::min_element(run.begin(), run.end()), run.end());
    if (run[1] > run.back()) std::reverse(run.begin() + 1, run.end());
    return {PartKind::kLoop, std::move(run)};
  }
  std::reverse(run.begin(), run.end());
  Extend(position, run);
  if (run.front() > run.back()) std::reverse(run.begin(), run.end());
  return {PartKind::kChain, std::move(run)};
}

Part PartOpenedBy(const Position& position, Edge move) {
  const auto [one, other] = position.grid.BoxesOf(move);
  return PartOf(position, IsInPart(position, one) ? one : other);
}

std::vector<Part> PartsOf(const Position& position) {
  std::vector<Part> parts;
  std::bitset<kMaxBoxes> listed;
  for (int index = 0; index < position.grid.box_count(); ++index) {
    const auto box = static_cast<Box>(index);
    if (listed[index] || !IsInPart(position, box)) continue;
    parts.push_back(PartOf(position, box));
    for (const Box member : parts.back().boxes) listed.set(Index(member));
  }
  return parts;
}

}  // namespace pegbox::boxes

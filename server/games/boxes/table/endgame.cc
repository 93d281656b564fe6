#include "server/games/boxes/table/endgame.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "server/games/boxes/table/endgame_kernel.h"

namespace pegbox::boxes {
namespace {

// A step of shared work covers 2^12 rows, 256 KiB.
constexpr int kStepBits = 12;

// The other undrawn sides of a box beside `edge`, as index bits.
uint64_t OtherSides(const Grid& grid, Box box, Edge edge, const std::vector<Edge>& edges) {
  uint64_t bits = 0;
  for (const Edge side : grid.SidesOf(box)) {
    const auto found = std::find(edges.begin(), edges.end(), side);
    if (side != edge && found != edges.end()) bits |= uint64_t{1} << (found - edges.begin());
  }
  return bits;
}

EndgameEdge Describe(const Position& root, const std::vector<Edge>& edges, int bit) {
  EndgameEdge described{};
  std::array<uint64_t, 2> lane_needs{};
  for (int side = 0; side < 2; ++side) {
    const Box box = root.grid.BoxesOf(edges[bit])[side];
    const uint64_t needs =
        box == Box::kOutside ? ~uint64_t{0} : OtherSides(root.grid, box, edges[bit], edges);
    described.row_needs[side] = static_cast<uint32_t>(needs >> kEndgameLaneBits);
    lane_needs[side] = needs % kEndgameRowLanes;
  }
  for (int ready = 0; ready < 4; ++ready) {
    for (int lane = 0; lane < kEndgameRowLanes; ++lane) {
      const auto closes = [&](int side) {
        return (ready >> side & 1) != 0 && (lane_needs[side] & ~lane) == 0 ? 1 : 0;
      };
      described.moves[ready].Allow(lane, root.rules, closes(0) + closes(1));
      if ((lane >> bit & 1) != 0) described.moves[ready].Forbid(lane);
    }
  }
  return described;
}

// Fills a row's lane bits when there are too few edges. It counts as always drawn.
EndgameEdge Padding() {
  EndgameEdge padding{};
  for (auto& move : padding.moves) {
    for (int lane = 0; lane < kEndgameRowLanes; ++lane) move.Forbid(lane);
  }
  return padding;
}

}  // namespace

size_t Endgame::BytesFor(int undrawn_edges) {
  assert(undrawn_edges >= 0 && undrawn_edges <= kMaxEdges);
  return size_t{1} << std::max(undrawn_edges, kEndgameLaneBits);
}

Endgame::Endgame(const Position& root, Worker& worker)
    : root_(root), margins_(BytesFor(root.UndrawnCount())) {
  for (const Edge edge : root.Undrawn()) edges_.push_back(edge);
  std::vector<EndgameEdge> described(std::max<size_t>(edges_.size(), kEndgameLaneBits), Padding());
  for (size_t bit = 0; bit < edges_.size(); ++bit) {
    described[bit] = Describe(root, edges_, static_cast<int>(bit));
  }

  // A step reads only itself and steps with more bits set, so each wave's steps are independent.
  const int row_bits = static_cast<int>(described.size()) - kEndgameLaneBits;
  const int step_bits = std::min(row_bits, kStepBits);
  for (int wave = row_bits - step_bits; wave >= 0; --wave) {
    std::vector<uint32_t> steps;
    for (uint32_t step = 0; step < 1U << (row_bits - step_bits); ++step) {
      if (std::popcount(step) == wave) steps.push_back(step);
    }
    ShareSteps(worker, steps.size(), [&](size_t i) {
      SolveEndgameRows(described, steps[i] << step_bits, (steps[i] + 1) << step_bits,
                       margins_.As<int8_t>());
    });
  }
}

bool Endgame::Covers(const Position& position) const {
  return position.grid == root_.grid && position.rules == root_.rules &&
         root_.drawn.Without(position.drawn).empty();
}

int Endgame::Margin(const EdgeSet& drawn) const {
  assert(root_.drawn.Without(drawn).empty());
  size_t index = margins_.bytes() - 1;
  for (size_t bit = 0; bit < edges_.size(); ++bit) {
    index ^= size_t{drawn.Contains(edges_[bit]) ? 0U : 1U} << bit;
  }
  return margins_.As<int8_t>()[index];
}

}  // namespace pegbox::boxes

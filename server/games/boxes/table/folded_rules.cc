#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "server/games/boxes/table/folded_kernel.h"

namespace pegbox::boxes {
namespace {

// The sides of a box that are among `edges`, as bits.
uint64_t SidesAmong(const Grid& grid, Box box, std::span<const Edge> edges) {
  uint64_t bits = 0;
  for (const Edge side : grid.SidesOf(box)) {
    const auto found = std::ranges::find(edges, side);
    if (found != edges.end()) bits |= uint64_t{1} << (found - edges.begin());
  }
  return bits;
}

uint64_t KeySides(const Folding& folding, Box box) {
  return SidesAmong(folding.grid(), box, folding.inner_edges()) << folding.border_bits() |
         SidesAmong(folding.grid(), box, folding.border_edges());
}

// Where in a row a box that is ready has all of its other sides too.
struct Closing {
  int lane_sides = 0;
  int corner = -1;

  Closing(const Folding& folding, Box box)
      : lane_sides(static_cast<int>(SidesAmong(folding.grid(), box, folding.lane_edges()))) {
    for (int i = 0; i < kCorners; ++i) {
      if (box == Folding::CornerBox(folding.grid(), i)) corner = i;
    }
  }

  bool InBlock(int block) const { return corner < 0 || CornerCount(block, corner) == 2; }
  bool InLane(int lane) const { return (lane_sides & ~lane) == 0; }
  bool operator<(const Closing& other) const {
    return std::pair(lane_sides, corner) < std::pair(other.lane_sides, other.corner);
  }
};

void DescribeRowMove(Rules rules, const std::vector<Closing>& boxes, FoldedRules::RowMove& move) {
  for (int block = 0; block < kCornerBlocks; ++block) {
    Lanes won{};
    for (const Closing& box : boxes) {
      if (!box.InBlock(block)) continue;
      for (int lane = 0; lane < kBlockLanes; ++lane) {
        won[lane] = static_cast<int8_t>(won[lane] + (box.InLane(lane) ? 1 : 0));
      }
    }
    for (int lane = 0; lane < kBlockLanes; ++lane) {
      move.Allow(block * kBlockLanes + lane, rules, won[lane]);
    }
  }
}

void DescribeKeyEdges(Rules rules, FoldedRules& described) {
  const Folding& folding = described.folding;
  std::vector<Edge> edges(folding.border_edges().begin(), folding.border_edges().end());
  edges.insert(edges.end(), folding.inner_edges().begin(), folding.inner_edges().end());

  // Edges with the same effect share one move, so that the moves stay in the CPU's cache.
  std::map<std::vector<Closing>, const FoldedRules::RowMove*> known;
  const auto move_closing = [&](std::vector<Closing> boxes) {
    std::sort(boxes.begin(), boxes.end());
    const FoldedRules::RowMove*& move = known[boxes];
    if (move == nullptr) {
      DescribeRowMove(rules, boxes, described.row_moves.emplace_back());
      move = &described.row_moves.back();
    }
    return move;
  };

  for (size_t bit = 0; bit < edges.size(); ++bit) {
    const auto [one, other] = folding.grid().BoxesOf(edges[bit]);
    const uint64_t other_bits = ~(uint64_t{1} << bit);
    // No key has every bit, so the outside is never ready.
    FoldedRules::KeyEdge edge = {{KeySides(folding, one) & other_bits, ~uint64_t{0}}, {}};
    edge.moves[1] = move_closing({{folding, one}});
    if (other != Box::kOutside) {
      edge.needs[1] = KeySides(folding, other) & other_bits;
      edge.moves[2] = move_closing({{folding, other}});
      edge.moves[3] = move_closing({{folding, one}, {folding, other}});
    }
    described.key_edges.push_back(edge);
  }
}

void DescribeLaneEdges(Rules rules, FoldedRules& described) {
  const Folding& folding = described.folding;
  std::vector<int> lane_sides;
  for (int index = 0; index < folding.grid().box_count(); ++index) {
    const auto box = static_cast<Box>(index);
    const int sides = Closing(folding, box).lane_sides;
    if (sides == 0) continue;
    lane_sides.push_back(sides);
    described.lane_box_needs.push_back(KeySides(folding, box));
  }

  described.lane_moves.resize(size_t{1} << lane_sides.size());
  for (size_t ready = 0; ready < described.lane_moves.size(); ++ready) {
    std::array<int, kBlockLanes> closed{};
    for (size_t box = 0; box < lane_sides.size(); ++box) {
      if ((ready >> box & 1) == 0) continue;
      for (int lane = 0; lane < kBlockLanes; ++lane) {
        closed[lane] += (lane_sides[box] & ~lane) == 0 ? 1 : 0;
      }
    }
    for (int lane = 0; lane < kBlockLanes; ++lane) {
      const int undrawn = kLaneEdges - std::popcount(static_cast<unsigned>(lane));
      for (int i = 0; i < kLaneEdges; ++i) {
        FoldedRules::BlockMove& move = described.lane_moves[ready][i];
        move.Allow(lane, rules, closed[kLaneMoveTargets[i][lane]] - closed[lane]);
        if (i >= undrawn) move.Forbid(lane);
      }
    }
  }
}

}  // namespace

FoldedRules::FoldedRules(const Folding& grid_folding, const RowIndex& row_index, Rules rules)
    : folding(grid_folding), index(row_index) {
  DescribeKeyEdges(rules, *this);
  DescribeLaneEdges(rules, *this);
  for (int corner = 0; corner < kCorners; ++corner) {
    corner_needs[corner] = KeySides(folding, Folding::CornerBox(folding.grid(), corner));
  }
  for (int lane = 0; lane < kBlockLanes; ++lane) {
    for (const int won : {0, 1}) corner_moves[won].Allow(lane, rules, won);
  }
}

}  // namespace pegbox::boxes

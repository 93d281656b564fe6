#include <algorithm>

#include "server/games/boxes/table/folded_kernel.h"

namespace pegbox::boxes {
namespace {

// Calls visit(where, lane) for each lane of a row, with where the kernel's frame holds it.
template <typename Visit>
void ForEachLane(bool transposed, Visit visit) {
  for (int block = 0; block < kFoldedRowBlocks; ++block) {
    for (int i = 0; i < kFoldedRowBlocks; ++i) {
      visit(block * kBlockLanes + i,
            transposed ? i * kFoldedRowBlocks + block : block * kFoldedRowBlocks + i);
    }
  }
}

uint32_t KeyOfSides(const Grid& grid, const Folding& folding, Box box) {
  const auto edges = folding.key_edges();
  uint32_t key = 0;
  for (const Edge side : grid.SidesOf(box)) {
    const auto found = std::find(edges.begin(), edges.end(), side);
    if (found != edges.end()) key |= 1U << (found - edges.begin());
  }
  return key;
}

FoldedRules::KeyEdge DescribeKeyEdge(const Grid& grid, const Folding& folding, size_t bit) {
  FoldedRules::KeyEdge described{};
  for (int side = 0; side < 2; ++side) {
    const Box box = grid.BoxesOf(folding.key_edges()[bit])[side];
    if (box == Box::kOutside) continue;
    described.needs[side] = KeyOfSides(grid, folding, box) & ~(1U << bit);
    described.effect[side] = FoldedRules::kOrdinaryBox;
    for (int corner = 0; corner < kCorners; ++corner) {
      if (box == Folding::CornerBox(grid, corner)) described.effect[side] = 1 << corner;
    }
  }
  return described;
}

FoldedRules::View DescribeView(int symmetry) {
  FoldedRules::View view{};
  view.transposed = kLaneImage[symmetry][1] >= kFoldedRowBlocks ? 1 : 0;
  ForEachLane(view.transposed != 0, [&](int where, int lane) {
    const int stored = kLaneImage[symmetry][lane];
    view.lanes[where % kBlockLanes] = static_cast<int8_t>(stored % kFoldedRowBlocks);
    view.block_offsets[where / kBlockLanes] =
        static_cast<uint8_t>(stored - stored % kFoldedRowBlocks);
  });
  return view;
}

FoldedRules::Move DescribeKeyMove(Rules rules, bool transposed, int effect) {
  FoldedRules::Move move{};
  ForEachLane(transposed, [&](int where, int lane) {
    int won = effect / FoldedRules::kOrdinaryBox;
    for (int corner = 0; corner < kCorners; ++corner) {
      won += (effect >> corner & 1) != 0 && CornerCount(lane, corner) == 2 ? 1 : 0;
    }
    move.Allow(where, rules, won);
  });
  return move;
}

FoldedRules::Move DescribeCornerMove(Rules rules, int corner, bool inner_sides_drawn) {
  FoldedRules::Move move{};
  ForEachLane(false, [&](int where, int lane) {
    const int count = CornerCount(lane, corner);
    move.Allow(where, rules, inner_sides_drawn && count == 1 ? 1 : 0);
    if (count == 2) move.Forbid(where);
  });
  return move;
}

}  // namespace

FoldedRules::FoldedRules(const Grid& grid, Rules rules, const Folding& folding) {
  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    views[symmetry] = DescribeView(symmetry);
  }
  std::array<bool, 3 * kOrdinaryBox> occurs = {true};
  for (size_t bit = 0; bit < folding.key_edges().size(); ++bit) {
    const auto [one, other] = key_edges.emplace_back(DescribeKeyEdge(grid, folding, bit)).effect;
    occurs[one] = occurs[other] = occurs[one + other] = true;
  }
  for (int effect = 0; effect < 3 * kOrdinaryBox; ++effect) {
    if (!occurs[effect]) continue;
    key_moves[0][effect] = DescribeKeyMove(rules, false, effect);
    key_moves[1][effect] = DescribeKeyMove(rules, true, effect);
  }
  for (int corner = 0; corner < kCorners; ++corner) {
    corner_needs[corner] = KeyOfSides(grid, folding, Folding::CornerBox(grid, corner));
    corner_moves[corner] = {DescribeCornerMove(rules, corner, false),
                            DescribeCornerMove(rules, corner, true)};
  }
}

}  // namespace pegbox::boxes

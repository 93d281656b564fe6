#include "server/games/boxes/search/reduced_graph.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/search/runs.h"

namespace pegbox::boxes {
namespace {

// A position that keeps count of each box's undrawn sides.
class Drawing {
 public:
  explicit Drawing(const Position& position) : position_(position) {
    for (const Edge edge : position.Undrawn()) {
      for (const Box box : position.grid.BoxesOf(edge)) ++sides_left_[Index(box)];
    }
    sides_left_[Index(Box::kOutside)] = kEndless;
  }

  EdgeSet Undrawn() const { return position_.Undrawn(); }
  // More than four for the outside.
  int SidesLeft(Box box) const { return sides_left_[Index(box)]; }

  // Draws one of the box's undrawn sides, and returns the box beyond it.
  Box DrawSideOf(Box box) {
    assert(box != Box::kOutside && SidesLeft(box) > 0);
    const Edge side = SideAmong(position_.grid, box, Undrawn());
    position_.drawn.Add(side);
    const auto [one, other] = position_.grid.BoxesOf(side);
    --sides_left_[Index(one)];
    --sides_left_[Index(other)];
    return one == box ? other : one;
  }

  // Takes `box` if it has one side left, and so on along its run. Returns how many boxes that is.
  int TakeFrom(Box box) {
    int taken = 0;
    for (; SidesLeft(box) == 1; ++taken) {
      box = DrawSideOf(box);
      if (SidesLeft(box) == 0) ++taken;
    }
    return taken;
  }

 private:
  static constexpr uint8_t kEndless = 255;

  Position position_;
  std::array<uint8_t, kMaxBoxes + 1> sides_left_{};
};

// The fewest boxes that the mover can leave, having taken the rest, so as to end the turn; or 0.
// The boxes on offer form trees. One that hangs from what is left can be cut off with two boxes
// to go, and any other can be cut in the middle of its last four.
int FeeOnOffer(const Grid& grid, const Drawing& before, const Drawing& after) {
  int fee = 0;
  for (const Edge taken : before.Undrawn().Without(after.Undrawn())) {
    const auto [one, other] = grid.BoxesOf(taken);
    if (before.SidesLeft(one) == 1 || before.SidesLeft(other) == 1) continue;
    if (after.SidesLeft(one) > 0 || after.SidesLeft(other) > 0) return kChainFee;
    fee = kLoopFee;
  }
  return fee;
}

}  // namespace

ReducedGraph::ReducedGraph(const Position& position) {
  if (position.rules == Rules::kAlternating) {
    linked = position.Undrawn();
    links = linked.size();
    return;
  }
  const int box_count = position.grid.box_count();
  const Drawing before(position);
  Drawing drawing = before;
  int taken = 0;
  for (int box = 0; box < box_count; ++box) taken += drawing.TakeFrom(static_cast<Box>(box));
  if (taken > 0) offer = {-taken, FeeOnOffer(position.grid, before, drawing)};

  const EdgeSet left = linked = drawing.Undrawn();
  ForEachRun(position.grid, left, [&](const Run& run) {
    if (!run.is_loop && !run.IsLooseChain()) {
      links += run.ReturnsToItsJunction() ? 2 : 1;
      return;
    }
    run.is_loop ? loose.AddLoop(run.boxes) : loose.AddChain(run.boxes);
    linked = linked.Without(run.edges);
  });
}

// A capture that leaves the same fee puts off the choice. If there is none, only the fee is on
// offer.
Edge AnswerToOffer(const Position& position, bool hands_back) {
  assert(position.rules == Rules::kClassic && HasBoxOnOffer(position));
  const int fee = ReducedGraph(position).offer.fee;
  Position rest = position;
  TakeAllBoxes(rest);
  Edge capture{};
  std::optional<Edge> double_deal;
  for (const Edge edge : rest.drawn.Without(position.drawn)) {
    if (position.BoxesWonBy(edge) == 0) {
      double_deal = edge;
      continue;
    }
    if (ReducedGraph(position.After(edge)).offer.fee == fee) return edge;
    capture = edge;
  }
  return hands_back ? double_deal.value_or(capture) : capture;
}

}  // namespace pegbox::boxes

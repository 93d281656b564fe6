// An endgame tablebase, built by retrograde analysis: the margin of every position that can follow
// from one position, on any grid.
#pragma once

#include <cstdint>
#include <vector>

#include "server/base/memory/pages.h"
#include "server/base/worker.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// One byte for each subset of the root's undrawn edges. Immutable once built.
class Endgame {
 public:
  // Each edge closes at most two boxes, so this keeps margins within 63 of zero.
  static constexpr int kMaxEdges = 31;

  static size_t BytesFor(int undrawn_edges);

  // The root has at most kMaxEdges undrawn edges.
  Endgame(const Position& root, Worker& worker);

  // Whether the position is the root, or follows from it.
  bool Covers(const Position& position) const;
  // For the drawn edges of a position that is covered.
  int Margin(const EdgeSet& drawn) const;

 private:
  Position root_;
  std::vector<Edge> edges_;  // Bit i of an index is set when edges_[i] is drawn.
  Pages margins_;
};

}  // namespace pegbox::boxes

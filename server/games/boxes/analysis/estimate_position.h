// Estimates by a fixed effort and with no proofs, so that they depend only on what is asked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/base/units.h"
#include "server/games/boxes/analysis/solver.h"
#include "server/games/boxes/network/estimate.h"

namespace pegbox::boxes {

inline constexpr uint32_t kMaxVisits = 100'000;

struct EstimateOptions {
  // The size of the tree search. 0 is the network alone.
  uint32_t visits = 0;
  bool with_move_chances = false;

  // The most memory for the tree. A visit adds up to three nodes, and most add one.
  size_t TreeBytes() const { return kMiB + size_t{visits} * 1536; }
};

// For the mover.
struct PositionEstimate {
  Estimate estimate;
  // The move that seems best. Unset once the game is over.
  std::optional<Edge> move;
  // For each undrawn edge, lowest number first. None is higher than that of `move`.
  std::vector<float> move_chances;
};

// Takes any position. `lead` is the mover's lead in the boxes already won. The solver must have a
// network, and room for any tree.
PositionEstimate EstimatePosition(const Position& position, int lead,
                                  const EstimateOptions& options, Solver& solver);

}  // namespace pegbox::boxes

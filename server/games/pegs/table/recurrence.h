// A game's rules, restated for the rows of a layout:
//
//   score(board) = max(0 if play may stop, points(jump) + score(board after jump) for every jump)
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/games/pegs/rules/bit_map.h"
#include "server/games/pegs/rules/reduced_rules.h"
#include "server/games/pegs/table/layout.h"

namespace pegbox::pegs {

// A row is at most this many vectors, so that its running maxima stay in registers.
inline constexpr int kMaxRowVectors = 8;
inline constexpr int kMaxRowLanes = 64;

// A table uses kUnreachableInTable in place of kUnreachable, since it may add two of them. That is
// safe because its shapes have at most kMaxTableCells cells.
inline constexpr int kMaxTableCells = 36;  // 256 GiB.
inline constexpr int32_t kUnreachableInTable = -(1 << 30);
static_assert(kUnreachableInTable + kMaxTableCells * kMaxWeight < kBelowEveryScore);

struct alignas(64) Lanes : std::array<int32_t, kMaxRowLanes> {};

// A jump that touches no lane cell: each lane reads the same lane of the other row.
struct RowJump {
  uint64_t kept;
  uint64_t filled;
  int32_t points;

  // The row that this one reads.
  uint64_t Source(uint64_t row) const { return (row & kept) | filled; }
};

// A jump from or onto a lane cell: each vector reads one vector of the other row, shuffled.
struct LaneJump {
  // kUnreachableInTable in the lanes where the jump is not legal.
  Lanes points;
  // The lane that each lane of a vector reads; the same for all vectors.
  Lanes shuffle;
  // Where in the other row each vector reads.
  std::array<uint32_t, kMaxRowVectors> offsets;
  RowJump row;
};

// Up to 64 jumps.
template <typename Jump>
struct JumpGroup {
  std::vector<Jump> jumps;
  // Sets bit i for a row in which no board allows jump i.
  ShortBitMap blocked;

  uint64_t OpenIn(uint64_t row) const { return ~blocked(row); }
};

struct Recurrence {
  Recurrence(const Game& game, const Layout& layout, int vector_lanes);

  // What stopping scores in each lane of a row.
  const Lanes& StopScores(uint64_t row) const { return stop_rows.Matches(row) ? stop : never; }

  std::vector<JumpGroup<RowJump>> row_jumps;
  std::vector<JumpGroup<LaneJump>> lane_jumps;
  Pattern stop_rows;
  Lanes stop;
  Lanes never;
};

}  // namespace pegbox::pegs

// The geometry of a Dots and Boxes grid. On 2x3:
//
//   dots               edges                boxes
//   1 -- 2 -- 3 -- 4   +  0 +  1 +  2 +     +---+---+---+
//   |    |    |    |   9   10   11   12     | 0 | 1 | 2 |
//   5 -- 6 -- 7 -- 8   +  3 +  4 +  5 +     +---+---+---+
//   |    |    |    |  13   14   15   16     | 3 | 4 | 5 |
//   9 --10 --11 --12   +  6 +  7 +  8 +     +---+---+---+
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "server/games/boxes/rules/edge_set.h"

namespace pegbox::boxes {

inline constexpr int kMaxGridSide = 10;
inline constexpr int kMaxBoxes = kMaxGridSide * kMaxGridSide;
inline constexpr int kMaxEdges = 2 * kMaxGridSide * (kMaxGridSide + 1);

// A box's number, in reading order from 0.
enum class Box : uint8_t { kOutside = kMaxBoxes };

constexpr int Index(Box box) { return static_cast<int>(box); }

// A small value type. Functions that take the user's numbers check them, and throw an Error of
// kInvalidArgument; functions that take an Edge or a Box trust it.
class Grid {
 public:
  // Counted in boxes.
  Grid(int64_t rows, int64_t columns);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int box_count() const { return rows_ * columns_; }
  int dot_count() const { return (rows_ + 1) * (columns_ + 1); }
  int edge_count() const { return horizontal_count() + rows_ * (columns_ + 1); }
  EdgeSet edges() const { return EdgeSet::FirstEdges(edge_count()); }

  // Such as "3x4".
  std::string Name() const;

  // The edge between two dots, given in either order. Checked.
  Edge EdgeBetween(int64_t one_dot, int64_t other_dot) const;
  // The edge with this number. Checked.
  Edge EdgeNumbered(int64_t number) const;
  // The edges of a mask, in which bit 0 is edge 0. Checked.
  EdgeSet EdgesOfMask(uint64_t mask) const;

  // The edges that go right and down from the dot in this row and column, counted from 0.
  Edge Horizontal(int row, int column) const { return static_cast<Edge>(row * columns_ + column); }
  Edge Vertical(int row, int column) const {
    return static_cast<Edge>(horizontal_count() + row * (columns_ + 1) + column);
  }
  bool IsHorizontal(Edge edge) const { return Index(edge) < horizontal_count(); }
  Box BoxAt(int row, int column) const { return static_cast<Box>(row * columns_ + column); }

  // The lower dot first.
  std::pair<int, int> DotsOf(Edge edge) const;
  // The boxes on the two sides of an edge. On the border the second is Box::kOutside.
  std::array<Box, 2> BoxesOf(Edge edge) const { return incidence_->boxes_of[Index(edge)]; }
  // Top, bottom, left, right.
  std::array<Edge, 4> SidesOf(Box box) const { return incidence_->sides_of[Index(box)]; }

  bool operator==(const Grid&) const = default;

 private:
  struct Incidence {
    std::array<std::array<Box, 2>, kMaxEdges> boxes_of;
    std::array<std::array<Edge, 4>, kMaxBoxes> sides_of;
  };

  int horizontal_count() const { return (rows_ + 1) * columns_; }
  const Incidence& SharedIncidence() const;

  int rows_;
  int columns_;
  const Incidence* incidence_;  // One for each size, never freed.
};

}  // namespace pegbox::boxes

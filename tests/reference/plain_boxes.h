// Dots and Boxes by the rules as written, one state at a time. It shares nothing with the product.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace pegbox::plain {

// Every position that can follow from a start, solved on construction. Edges are numbered as in the
// contract. A state has bit i set when the start's i-th undrawn edge has been drawn, so from the
// empty grid a state is the mask of drawn edges.
class BoxesTable {
 public:
  // `drawn` has a '0' or a '1' for each edge; empty means none is drawn. `extra_turn` is the
  // classic rule. Takes 2^(undrawn edges) bytes.
  BoxesTable(int rows, int columns, bool extra_turn, const std::string& drawn = "");

  // The edge of each bit.
  const std::vector<int>& undrawn() const { return undrawn_; }

  // The mover's lead in the boxes still open.
  int Margin(uint64_t state = 0) const { return margins_[state]; }
  // The same, when the mover starts with the edge of this bit.
  int MarginOfMove(uint64_t state, int bit) const;

 private:
  bool extra_turn_;
  std::vector<int> undrawn_;
  // For each bit, the undrawn sides of each box beside its edge.
  std::vector<std::vector<uint64_t>> boxes_beside_;
  std::vector<int8_t> margins_;
};

// A game, replayed edge by edge.
struct BoxesGame {
  BoxesGame(int rows, int columns, bool extra_turn);

  // The edge between two adjacent dots, numbered from 1.
  int EdgeBetween(int one_dot, int other_dot) const;
  // Returns the boxes won. Throws std::logic_error for an edge that is drawn already.
  int Play(int edge);
  // Both players' final counts under best play. Takes 2^(undrawn edges) bytes.
  std::array<int, 2> FinalScores() const;

  int rows;
  int columns;
  bool extra_turn;
  std::string drawn;
  std::array<int, 2> scores = {0, 0};
  int mover = 0;
};

}  // namespace pegbox::plain

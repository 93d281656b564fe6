#include "tests/reference/plain_boxes.h"

#include <algorithm>
#include <stdexcept>

namespace pegbox::plain {
namespace {

std::string NothingDrawn(int rows, int columns) {
  std::string drawn(2 * rows * columns + rows + columns, '0');
  return drawn;
}

std::array<int, 4> Sides(int rows, int columns, int box) {
  const int left = (rows + 1) * columns + box + box / columns;
  return {box, box + columns, left, left + 1};
}

int ClosedBoxes(const BoxesGame& game) {
  int closed = 0;
  for (int box = 0; box < game.rows * game.columns; ++box) {
    const std::array<int, 4> sides = Sides(game.rows, game.columns, box);
    if (std::all_of(sides.begin(), sides.end(), [&](int e) { return game.drawn[e] == '1'; })) {
      ++closed;
    }
  }
  return closed;
}

}  // namespace

BoxesTable::BoxesTable(int rows, int columns, bool extra_turn, const std::string& drawn)
    : extra_turn_(extra_turn) {
  const std::string start = drawn.empty() ? NothingDrawn(rows, columns) : drawn;
  std::vector<int> bit_of_edge(start.size(), -1);
  for (int edge = 0; edge < static_cast<int>(start.size()); ++edge) {
    if (start[edge] == '1') continue;
    bit_of_edge[edge] = static_cast<int>(undrawn_.size());
    undrawn_.push_back(edge);
  }
  const int bits = static_cast<int>(undrawn_.size());
  boxes_beside_.resize(bits);
  for (int box = 0; box < rows * columns; ++box) {
    uint64_t sides = 0;
    for (const int edge : Sides(rows, columns, box)) {
      if (bit_of_edge[edge] >= 0) sides |= uint64_t{1} << bit_of_edge[edge];
    }
    for (const int edge : Sides(rows, columns, box)) {
      if (bit_of_edge[edge] >= 0) boxes_beside_[bit_of_edge[edge]].push_back(sides);
    }
  }

  margins_.resize(uint64_t{1} << bits);
  for (uint64_t state = margins_.size() - 1; state-- > 0;) {
    int best = -rows * columns;
    for (int bit = 0; bit < bits; ++bit) {
      if ((state >> bit & 1) == 0) best = std::max(best, MarginOfMove(state, bit));
    }
    margins_[state] = static_cast<int8_t>(best);
  }
}

int BoxesTable::MarginOfMove(uint64_t state, int bit) const {
  const uint64_t next = state | uint64_t{1} << bit;
  int won = 0;
  for (const uint64_t sides : boxes_beside_[bit]) won += (next & sides) == sides ? 1 : 0;
  return extra_turn_ && won > 0 ? won + margins_[next] : won - margins_[next];
}

BoxesGame::BoxesGame(int rows, int columns, bool extra_turn)
    : rows(rows), columns(columns), extra_turn(extra_turn), drawn(NothingDrawn(rows, columns)) {}

int BoxesGame::EdgeBetween(int one_dot, int other_dot) const {
  const int dot = std::min(one_dot, other_dot) - 1;
  if (std::max(one_dot, other_dot) == dot + 2) return dot - dot / (columns + 1);
  return (rows + 1) * columns + dot;
}

int BoxesGame::Play(int edge) {
  if (drawn.at(edge) == '1') throw std::logic_error("the edge is drawn already");
  const int closed_before = ClosedBoxes(*this);
  drawn[edge] = '1';
  const int won = ClosedBoxes(*this) - closed_before;
  scores[mover] += won;
  if (won == 0 || !extra_turn) mover = 1 - mover;
  return won;
}

std::array<int, 2> BoxesGame::FinalScores() const {
  const int open = rows * columns - ClosedBoxes(*this);
  const int for_mover = (open + BoxesTable(rows, columns, extra_turn, drawn).Margin()) / 2;
  std::array<int, 2> final_scores = scores;
  final_scores[mover] += for_mover;
  final_scores[1 - mover] += open - for_mover;
  return final_scores;
}

}  // namespace pegbox::plain

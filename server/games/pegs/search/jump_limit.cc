#include "server/games/pegs/search/jump_limit.h"

#include <cassert>

namespace pegbox::pegs {
namespace {

constexpr int kNever = kMaxCells + 1;

int ClassAt(Lattice lattice, Point point) {
  if (lattice == Lattice::kHexagonal) return 1 + point.column % 3;
  return (1 + (point.column + point.row) % 3) | (1 + (point.column + 2 * point.row) % 3) << 2;
}

}  // namespace

JumpLimit::JumpLimit(const Game& game)
    : is_exact_(game.goal() && game.rules() == Rules::kJumpsOnly), least_(game.goal() ? -1 : 0) {
  const std::span<const Point> points = game.shape().points();
  for (size_t cell = 0; cell < points.size(); ++cell) {
    classes_[cell] = static_cast<uint8_t>(ClassAt(game.shape().lattice(), points[cell]));
  }
  // The bound rests on this: no jump changes a board's class.
  assert(std::ranges::all_of(game.shape().jumps(), [&](Move jump) {
    return (ClassOf(jump.from) ^ ClassOf(jump.over) ^ ClassOf(jump.to)) == 0;
  }));

  // Play ends with the goal's pegs or, with no goal, at least with the peg that jumped last.
  unjumped_.fill(kNever);
  const auto classes = std::span(classes_).first(points.size());
  if (game.goal()) {
    unjumped_[ClassOf(*game.goal())] = game.goal()->peg_count();
  } else {
    for (const int cell_class : classes) unjumped_[cell_class] = 1;
  }
  // Other pegs may be removed or left over. Four are enough to make any class of four bits.
  for (int others = 0; others < 4 && !is_exact_; ++others) {
    for (int before = 0; before < kClasses; ++before) {
      for (const int cell_class : classes) {
        int& after = unjumped_[before ^ cell_class];
        after = std::min(after, unjumped_[before] + 1);
      }
    }
  }
}

int JumpLimit::ClassOf(Board board) const {
  int board_class = 0;
  for (uint64_t rest = board.pegs; rest != 0; rest &= rest - 1) {
    board_class ^= ClassOf(FirstCell(rest));
  }
  return board_class;
}

}  // namespace pegbox::pegs

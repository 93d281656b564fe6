#include "server/games/pegs/search/bounds/jump_limit.h"

#include <cassert>

namespace pegbox::pegs {

JumpLimit::JumpLimit(const Game& game)
    : is_exact_(game.goal() && game.rules() == Rules::kJumpsOnly),
      least_(game.goal() ? -1 : 0),
      classes_(game.shape()) {
  // The bound rests on this: no jump changes a board's class.
  assert(std::ranges::all_of(game.shape().jumps(), [&](Move jump) {
    return (ClassOf(jump.from) ^ ClassOf(jump.over) ^ ClassOf(jump.to)) == 0;
  }));

  // Play ends with the goal's pegs or, with no goal, at least with the peg that jumped last.
  unjumped_.fill(kMaxCells + 1);
  const Board all = game.shape().FullBoard();
  if (game.goal() && !game.ends_on_any_of_goal()) {
    unjumped_[ClassOf(*game.goal())] = game.goal()->peg_count();
  } else {
    for (const Cell cell : game.goal().value_or(all)) unjumped_[ClassOf(cell)] = 1;
  }
  // Other pegs may be removed or left over. Four are enough to make any class of four bits.
  for (int others = 0; others < 4 && !is_exact_; ++others) {
    for (int before = 0; before < PositionClasses::kCount; ++before) {
      for (const Cell cell : all) {
        int& after = unjumped_[before ^ ClassOf(cell)];
        after = std::min(after, unjumped_[before] + 1);
      }
    }
  }
}

}  // namespace pegbox::pegs

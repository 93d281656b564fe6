#include "server/games/pegs/table/win_lanes.h"

#include <bit>
#include <bitset>

#include "server/games/pegs/rules/position_class.h"
#include "server/games/pegs/table/layout.h"

namespace pegbox::pegs {
namespace {

// Adds the ends of every jump over one of the cells, until there are no more to add.
Board Closed(const Shape& shape, Board cells) {
  for (Board before; before != cells;) {
    before = cells;
    for (const Move jump : shape.jumps()) cells.pegs |= cells.Has(jump.over) ? Bit(jump.from) : 0;
  }
  return cells;
}

// A cell follows if the cells that already do cannot make up its class.
Board FreeAmong(const PositionClasses& classes, Board cells) {
  std::bitset<PositionClasses::kCount> can_make = 1;
  Board free;
  for (const Cell cell : cells) {
    if (can_make[classes.Of(cell)]) free.pegs |= Bit(cell);
    const auto before = can_make;
    for (int made = 0; made < PositionClasses::kCount; ++made) {
      if (before[made]) can_make.set(made ^ classes.Of(cell));
    }
  }
  return free;
}

}  // namespace

WinLanes::WinLanes(const Shape& shape) {
  const PositionClasses classes(shape);
  for (const Cell cell : shape.FullBoard()) {
    const Board more = Closed(shape, {all.pegs | Bit(cell)});
    const Board more_free = FreeAmong(classes, more);
    if (more == all || more_free.peg_count() > kMaxBits || !Layout::CanOrder(shape, more)) continue;
    all = more;
    free = more_free;
  }
  const Board others = {shape.FullBoard().pegs & ~all.pegs};
  // Layout keeps the order of rows' high bits only.
  if (others.peg_count() > static_cast<int>(Layout::kBlockBits)) {
    const Board with_last = {all.pegs | std::bit_floor(others.pegs)};
    last_row_cell_follows = FreeAmong(classes, with_last).peg_count() == free.peg_count();
  }
  row_bits = others.peg_count() - (last_row_cell_follows ? 1 : 0);
}

}  // namespace pegbox::pegs

// What a drawing shows, found by trying edges in the plain reference and sharing nothing with
// rules/parts.h or rules/move_kind.h. Also reads the small drawings that tests are written in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/games/boxes/rules/move_kind.h"
#include "tests/boxes/positions.h"

namespace pegbox::boxes {

struct Drawing {
  Position position;
  // The undrawn edges that are marked with X and with *.
  Edge move = {};
  Edge other_move = {};
};

// From rows such as {"+-+X+", "|   *", "+-+-+"}, which are all as long.
inline Drawing Drawn(const std::vector<std::string>& rows, Rules rules = Rules::kClassic) {
  const int height = static_cast<int>(rows.size());
  const int width = static_cast<int>(rows[0].size());
  Drawing drawing = {{Grid(height / 2, width / 2), rules}};
  const Grid& grid = drawing.position.grid;
  for (int y = 0; y < height; ++y) {
    for (int x = 1 - y % 2; x < width; x += 2) {
      const Edge edge = y % 2 == 0 ? grid.Horizontal(y / 2, x / 2) : grid.Vertical(y / 2, x / 2);
      const char mark = rows[y].at(x);
      if (mark == '-' || mark == '|') drawing.position.drawn.Add(edge);
      if (mark == 'X') drawing.move = edge;
      if (mark == '*') drawing.other_move = edge;
    }
  }
  return drawing;
}

inline int PlainBoxesWon(const Position& position, Edge move) {
  plain::BoxesGame game(position.grid.rows(), position.grid.columns(), true);
  game.drawn = DrawnText(position);
  return game.Play(Index(move));
}

inline std::optional<Edge> PlainCapture(const Position& position) {
  for (const Edge move : position.Undrawn()) {
    if (position.BoxesWonBy(move) > 0) return move;
  }
  return std::nullopt;
}

// The position once no box is left on offer.
inline Position PlainAfterCaptures(Position position) {
  while (const std::optional<Edge> capture = PlainCapture(position)) position.drawn.Add(*capture);
  return position;
}

inline int PlainBoxesOnOffer(const Position& position) {
  return position.OpenBoxes() - PlainAfterCaptures(position).OpenBoxes();
}

// Whether a walk through boxes with two sides drawn leads from `move` back to it.
inline bool PlainIsOnLoop(const Position& position, Edge move) {
  Edge edge = move;
  Box box = position.grid.BoxesOf(move)[0];
  while (box != Box::kOutside && position.SidesDrawn(box) == 2) {
    const Edge entry = edge;
    for (const Edge side : position.grid.SidesOf(box)) {
      if (side != entry && !position.drawn.Contains(side)) edge = side;
    }
    if (edge == move) return true;
    const auto [one, other] = position.grid.BoxesOf(edge);
    box = one == box ? other : one;
  }
  return false;
}

// A double-deal puts one or two more boxes on offer, each of which then falls with a neighbour to
// a single edge.
inline bool PlainIsDoubleDeal(const Position& position, Edge move) {
  const Position after = position.After(move);
  int new_pairs = 0;
  for (const Edge reply : after.Undrawn()) {
    new_pairs += position.BoxesWonBy(reply) == 1 && after.BoxesWonBy(reply) == 2 ? 1 : 0;
  }
  return new_pairs > 0 && new_pairs == position.BoxesOfferedBy(move);
}

inline MoveKind PlainKind(const Position& position, Edge move) {
  if (PlainBoxesWon(position, move) > 0) return MoveKind::kCapture;
  if (PlainCapture(position)) {
    return PlainIsDoubleDeal(position, move) ? MoveKind::kDoubleDeal : MoveKind::kIgnoresBox;
  }
  const int given = PlainBoxesOnOffer(position.After(move));
  if (given <= 2) return given == 0 ? MoveKind::kSafe : MoveKind::kShortSacrifice;
  return PlainIsOnLoop(position, move) ? MoveKind::kOpensLoop : MoveKind::kOpensChain;
}

}  // namespace pegbox::boxes

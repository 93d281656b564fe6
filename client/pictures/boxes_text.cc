#include <fmt/core.h>

#include <algorithm>

#include "client/pictures/boxes.h"

namespace pegbox::pictures {
namespace {

using boxes::Edge;
using boxes::Grid;
using boxes::Player;
using formats::GameRecord;

// Columns from one dot to the next.
constexpr int kPitch = 6;

struct Place {
  int row;
  int column;
};

// Where a dot's last character stands. The margin holds the rest of the widest number.
Place PlaceOf(const Grid& grid, int dot) {
  const int margin = grid.dot_count() < 100 ? 1 : 2;
  return {(dot - 1) / (grid.columns() + 1) * 2, (dot - 1) % (grid.columns() + 1) * kPitch + margin};
}

Canvas DrawEdgesAndOwners(const GameRecord& record) {
  const Grid& grid = record.grid();
  Canvas canvas;
  for (const Edge edge : record.now().position().drawn) {
    const auto [row, column] = PlaceOf(grid, grid.DotsOf(edge).first);
    const bool last = !record.moves().empty() && edge == record.moves().back();
    const Ink ink = last ? Ink::kChanged : Ink::kPlain;
    if (grid.IsHorizontal(edge)) {
      canvas.Put(row, column + 1, std::string(kPitch - 1, '-'), ink);
    } else {
      canvas.Put(row + 1, column, "|", ink);
    }
  }
  for (const auto& [box, owner] : record.owners()) {
    const auto [row, column] = PlaceOf(grid, grid.DotsOf(grid.SidesOf(box)[0]).first);
    canvas.Put(row + 1, column + kPitch / 2, formats::Letter(owner),
               owner == Player::kFirst ? Ink::kFirst : Ink::kSecond);
  }
  return canvas;
}

}  // namespace

std::string Title(const boxes::Game& game) {
  return fmt::format("Dots and Boxes {}, {} rules", game.grid().Name(), Name(game.rules()));
}

std::string Standing(const boxes::Game& game) {
  return fmt::format(
      "Score: first (A) {}, second (B) {}; {}", game.scores().first, game.scores().second,
      game.IsOver() ? "game over" : fmt::format("{} to move", formats::Name(game.to_move())));
}

std::string Signed(int number) { return number == 0 ? "0" : fmt::format("{:+}", number); }

int BestLead(const Leads& leads) {
  return std::ranges::max_element(leads, {}, &Leads::value_type::second)->second;
}

Canvas DrawPosition(const GameRecord& record) {
  Canvas grid = DrawEdgesAndOwners(record);
  for (int dot = 1; dot <= record.grid().dot_count(); ++dot) {
    const auto [row, column] = PlaceOf(record.grid(), dot);
    grid.PutRight(row, column, std::to_string(dot), Ink::kFaint);
  }
  Canvas canvas;
  canvas.Put(0, 0, Title(record.now()));
  canvas.Put(1, 0, Standing(record.now()));
  canvas.Paste(3, 0, grid);
  return canvas;
}

Canvas DrawLeads(const GameRecord& record, const Leads& leads) {
  const Grid& grid = record.grid();
  Canvas canvas = DrawEdgesAndOwners(record);
  for (int dot = 1; dot <= grid.dot_count(); ++dot) {
    const auto [row, column] = PlaceOf(grid, dot);
    canvas.Put(row, column, "o", Ink::kFaint);
  }
  for (const auto& [edge, lead] : leads) {
    const auto [row, column] = PlaceOf(grid, grid.DotsOf(edge).first);
    const bool best = lead == BestLead(leads);
    const bool horizontal = grid.IsHorizontal(edge);
    canvas.Put(row + (horizontal ? 0 : 1), column - 1 + (horizontal ? kPitch / 2 : 0),
               fmt::format("{:>2}{}", Signed(lead), best ? "*" : ""),
               best ? Ink::kGood : Ink::kPlain);
  }
  return canvas;
}

}  // namespace pegbox::pictures

// Moves positions between the product and the plain reference, and makes random ones.
#pragma once

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "tests/reference/plain_boxes.h"

namespace pegbox::boxes {

inline constexpr std::array kBothRules = {Rules::kAlternating, Rules::kClassic};

// A '0' or a '1' for each edge.
inline std::string DrawnText(const Position& position) {
  std::string text(position.grid.edge_count(), '0');
  for (const Edge edge : position.drawn) text[Index(edge)] = '1';
  return text;
}

inline Position FromText(const Grid& grid, Rules rules, const std::string& drawn) {
  Position position = {grid, rules};
  for (const Edge edge : grid.edges()) {
    if (drawn.at(Index(edge)) == '1') position.drawn.Add(edge);
  }
  return position;
}

inline std::string Describe(const Position& position) {
  return position.grid.Name() + " " + std::string(Name(position.rules)) + " " + DrawnText(position);
}

inline plain::BoxesTable PlainTable(const Position& position) {
  return {position.grid.rows(), position.grid.columns(), position.rules == Rules::kClassic,
          DrawnText(position)};
}

// The position of one state of PlainTable(root).
inline Position AtState(Position root, const plain::BoxesTable& table, uint64_t state) {
  for (size_t bit = 0; bit < table.undrawn().size(); ++bit) {
    if ((state >> bit & 1) != 0) root.drawn.Add(static_cast<Edge>(table.undrawn()[bit]));
  }
  return root;
}

// A careful player takes a box when there is one, and offers none while that is possible.
inline Edge RandomMove(const Position& position, bool careful, std::mt19937& random) {
  std::array<std::vector<Edge>, 3> by_appeal;
  for (const Edge move : position.Undrawn()) {
    const bool first = !careful || position.BoxesWonBy(move) > 0;
    by_appeal[first ? 0 : 1 + std::min(1, position.BoxesOfferedBy(move))].push_back(move);
  }
  const auto& moves = *std::find_if(by_appeal.begin(), by_appeal.end(),
                                    [](const auto& some) { return !some.empty(); });
  return moves[random() % moves.size()];
}

// Plays until `undrawn` edges are left. Careful play leaves chains and loops, and careless play
// leaves boxes waiting to be taken.
inline Position RandomPosition(const Grid& grid, Rules rules, int undrawn, bool careful,
                               std::mt19937& random) {
  Position position = {grid, rules};
  while (position.UndrawnCount() > undrawn)
    position.drawn.Add(RandomMove(position, careful, random));
  return position;
}

// Draws safe edges at random until none is left.
inline Position RandomEndgame(const Grid& grid, std::mt19937& random) {
  for (Position position = {grid, Rules::kClassic};;) {
    const Edge move = RandomMove(position, true, random);
    if (position.BoxesOfferedBy(move) > 0) return position;
    position.drawn.Add(move);
  }
}

}  // namespace pegbox::boxes

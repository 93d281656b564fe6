// The words that the terminal and the SVG share when they explain Dots and Boxes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/games/boxes/rules/move_kind.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::pictures {

// Proven bounds on a final lead under best play.
struct LeadBounds {
  int lowest;
  int highest;

  bool proven() const { return lowest == highest; }
  // The other player's.
  LeadBounds Negated() const { return {-highest, -lowest}; }

  bool operator==(const LeadBounds&) const = default;
};

// "+3", or "-1..+5".
std::string Signed(LeadBounds lead);

// Such as "opens a loop", and the one character that stands for it on a grid.
std::string_view Name(boxes::MoveKind kind);
std::string_view Symbol(boxes::MoveKind kind);

// Such as "Chain lengths: 5, 3, 1 (4 times). Loop lengths: none. Safe edges: 2.".
std::string PartsSummary(const boxes::Position& position);

// Breaks a text at its line ends, and at spaces into lines of at most `columns`. A longer word gets
// a line to itself.
std::vector<std::string> Wrap(std::string_view text, size_t columns);

}  // namespace pegbox::pictures

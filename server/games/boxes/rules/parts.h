// The chains and loops of a drawing. Two boxes are joined when the edge between them is undrawn.
//
//   +---+---+---+---+     The boxes marked a form a loop, and those marked b a chain. The box
//   | a   a | b   b       marked c is a chain of one. The unmarked box has only one side drawn,
//   +   +   +   +---+     and so belongs to no part.
//   | a   a |     c
//   +---+---+   +---+
#pragma once

#include <vector>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

enum class PartKind {
  kChain,  // Has two ends, even if both lead to the same box.
  kLoop,   // Closes on itself.
};

// A longest run of joined boxes that each have two or three sides drawn. It may be a single box.
struct Part {
  PartKind kind;
  // Along the run. A chain starts at its lower-numbered end. A loop starts at its lowest box, and
  // goes right from there.
  std::vector<Box> boxes;

  bool operator==(const Part&) const = default;
};

// Whether the box has two or three sides drawn. Box::kOutside is in no part.
bool IsInPart(const Position& position, Box box);

// The part that holds `box`, which is in one.
Part PartOf(const Position& position, Box box);

// The part that an undrawn edge opens. The edge offers a box.
Part PartOpenedBy(const Position& position, Edge move);

// Every part, in the order of their lowest boxes.
std::vector<Part> PartsOf(const Position& position);

}  // namespace pegbox::boxes

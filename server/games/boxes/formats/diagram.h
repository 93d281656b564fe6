// A grid drawn in characters, as in Wilson's diagrams and pegbox's own pictures.
//
//   +-+ +        1-----2     3
//   |A|          |  A  |
//   +-+ +        4-----5     6
//
// Rows of dots are known by their content and not by counting lines, so blank lines mean nothing.
#pragma once

#include <optional>

#include "server/base/text/scanner.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::formats {

struct Diagram {
  boxes::Grid grid;
  boxes::EdgeSet drawn = {};
  Owners owners = {};

  int ClosedBoxes() const;
  // How many boxes bear each player's letter.
  boxes::Scores Letters() const;

  bool operator==(const Diagram&) const = default;
};

// Reads `rows` rows of boxes, or else to the end of the text. Errors are placed at their line.
Diagram ReadDiagram(const text::Scanner& scanner, std::optional<int> rows);

// The position under the classic rules, with the scores that the letters give. Checks that all
// closed boxes have a letter or none has, and that a game in progress has a mover.
GameRecord ClassicGame(const Diagram& diagram, std::optional<boxes::Player> mover);

}  // namespace pegbox::formats

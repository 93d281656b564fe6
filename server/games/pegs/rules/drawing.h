// Reads the drawing of a shape.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {

// The drawing's cells in reading order. Throws an Error of kInvalidArgument that names the line.
std::vector<Point> ParseDrawing(Lattice lattice, std::string_view drawing);

// The UTF-8 character that starts `text`, quoted for a message.
std::string QuoteCharacter(std::string_view text);

}  // namespace pegbox::pegs
